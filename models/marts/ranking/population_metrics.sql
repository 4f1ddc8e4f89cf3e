{% set keys = 'experiment_name, fold_id, horizon_slice, population' %}
{#- A board's metrics are unweighted means over its series, which skip nulls. -#}
{% set board_metrics = [] %}
{% for each in list_metrics() %}
    {% set status -%}
        case
            when count({{ each.value }}) = 0 then min({{ each.status }})
            when bool_or({{ each.status }} = 'narrow_levels') then 'narrow_levels'
            else 'ok'
        end
    {%- endset %}
    {% do board_metrics.append(dict(
        each,
        value='avg(' ~ each.value ~ ')',
        status=each.status if each.status == "'ok'" else status,
        n_points='sum(' ~ each.n_points ~ ')',
        n_series='count(' ~ each.value ~ ')'
    )) %}
{% endfor %}

with by_population as (
    select
        {{ keys }},
        time_series_id,
        {{ regroup_scores(list_metric_scores()) }}
    from {{ ref('int_series_totals') }} as totals
    inner join {{ ref('int_populations') }} as populations
        on {{ is_in_population('totals.population_mask', 'populations.population_bit') }}
    group by {{ keys }}, time_series_id
),

series_means as (
    select
        {{ keys }},
        time_series_id,
        time_series_type,
        {{ average_scores(list_metric_scores()) }}
    from (
        select * replace ({{ unnest_with_all('horizon_slice') }} as horizon_slice)
        from by_population
    )
    inner join {{ ref('int_series') }} using (time_series_id)
    group by {{ keys }}, time_series_id, time_series_type
),

means as (
    select *
    from series_means
    left join {{ ref('int_training_statistics') }} using (fold_id, time_series_id)
),

series_rows as (
    select
        {{ keys }},
        time_series_type as board,
        time_series_id,
        time_series_type,
        {{ unnest_metrics(list_metrics() | selectattr('name', 'in', ['nmae', 'crps', 'twcrps'])) }}
    from means
),

ineligible as (
    select * from {{ ref('int_series_eligibility') }}
    where status != 'ok'
),

on_boards as (
    select
        *,
        {{ unnest_with_all('time_series_type') }} as board
    from means
    anti join ineligible using (fold_id, time_series_id)
),

board_rows as (
    select
        {{ keys }},
        board,
        nullif(board, 'all') as time_series_type,
        {{ unnest_metrics(board_metrics) }}
    from on_boards
    group by {{ keys }}, board
),

metrics as (
    select * from series_rows
    union all by name
    select * from board_rows
)

select
    metrics.experiment_name,
    experiments.power_fcst_model_name,
    metrics.fold_id,
    metrics.board,
    metrics.time_series_id,
    metrics.time_series_type,
    metrics.horizon_slice,
    metrics.population,
    metrics.metric_name,
    metrics.metric_param,
    metrics.metric_value,
    metrics.status,
    metrics.n_points,
    case when metrics.metric_value is null then 0 else metrics.n_series end as n_series,
    populations.is_diagnostic,
    metrics.n_points < {{ get_definition('min_population_points') }} as is_thin,
    {{ get_evaluation_scope('folds.role') }} as evaluation_scope
from metrics
inner join {{ ref('int_experiments') }} as experiments
    on metrics.experiment_name = experiments.experiment_name
inner join {{ ref('int_populations') }} as populations
    on metrics.population = populations.population
left join {{ ref('int_folds') }} as folds on metrics.fold_id = folds.fold_id
where metrics.n_points is not null
