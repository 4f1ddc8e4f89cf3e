{{ config(materialized='ephemeral') }}

with experiments as (
    select
        experiment_number,
        experiment_name
    from {{ ref('int_experiments') }}
)

select
    tables.board,
    tables.fold_id,
    tables.horizon_slice,
    tables.population,
    experiments.experiment_name,
    {% for metric in list_ranked_metrics() %}
        max(case
            when tests.metric_name = '{{ metric.name }}' then tests.confidence_set_reason
        end) as confidence_set_reason_{{ metric.short_name }},
    {% endfor %}
    {% for skill in list_skill_columns() %}
        {% for bound in ['ci_low', 'ci_high'] %}
            max(case
                when
                    tests.metric_name = '{{ skill.metric }}'
                    and baselines.experiment_name = '{{ skill.baseline }}'
                    then tests.{{ bound }}
            end) as {{ skill.name }}_{{ bound }},
        {% endfor %}
    {% endfor %}
    coalesce(min(nullif(tests.status, 'ok')), 'ok') as uncertainty_status
from {{ ref('int_experiment_tests') }} as tests
inner join {{ ref('int_resampled_tables') }} as tables on tests.table_id = tables.table_id
inner join experiments on tests.experiment_number = experiments.experiment_number
left join experiments as baselines on tests.reference_number = baselines.experiment_number
group by all
