{% set names = list_producers('source', ['observations']) %}

with baselines as (
    select * from {{ ref('int_experiments') }}
    where list_contains({{ quote_list(names) }}, producer)
),

batches as (
    select
        points.batch_id,
        points.fold_id,
        min(series.series_number) as first_series_number,
        max(series.series_number) as last_series_number,
        max(points.valid_time) as last_valid_time
    from {{ ref('int_baseline_points') }} as points
    inner join {{ ref('int_series') }} as series on points.time_series_id = series.time_series_id
    group by points.batch_id, points.fold_id
)

select
    baselines.experiment_name,
    baselines.producer,
    baselines.has_quantile_members,
    batches.* exclude (fold_id),
    batches.fold_id as given_fold_id,
    training.train_end,
    case baselines.producer
        {% for name in names %}
            when '{{ name }}' then {{ get_definition('producers')[name].expected_size }}
        {% endfor %}
    end as expected_size,
    baselines.experiment_name as partition_label
from batches
cross join baselines
inner join {{ ref('int_fold_training') }} as training on batches.fold_id = training.fold_id
