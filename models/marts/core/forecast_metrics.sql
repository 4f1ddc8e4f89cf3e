with totals as (
    select * replace ({{ unnest_with_all('horizon_slice') }} as horizon_slice)
    from {{ ref('int_series_totals') }}
),

means as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        horizon_slice,
        {{ average_scores(list_metric_scores()) }}
    from totals
    group by experiment_name, fold_id, time_series_id, horizon_slice
),

metrics as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        horizon_slice,
        {{ unnest_metrics(list_metrics()) }}
    from means
    left join {{ ref('int_training_statistics') }} using (fold_id, time_series_id)
)

select
    metrics.experiment_name,
    experiments.power_fcst_model_name,
    metrics.fold_id,
    metrics.time_series_id,
    series.time_series_type,
    metrics.horizon_slice,
    metrics.metric_name,
    metrics.metric_param,
    metrics.metric_value,
    metrics.status,
    metrics.n_points,
    {{ get_evaluation_scope('folds.role') }} as evaluation_scope
from metrics
inner join {{ ref('int_experiments') }} as experiments
    on metrics.experiment_name = experiments.experiment_name
inner join {{ ref('int_series') }} as series on metrics.time_series_id = series.time_series_id
left join {{ ref('int_folds') }} as folds on metrics.fold_id = folds.fold_id
where metrics.n_points is not null
order by all
