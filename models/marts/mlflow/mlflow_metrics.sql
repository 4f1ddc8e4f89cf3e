with metrics as (
    select * from {{ ref('forecast_metrics') }}
    where evaluation_scope in ('leaderboard', 'dev', 'replicate') and metric_value is not null
),

allowlist as (
    select * from {{ ref('mlflow_allowlist') }}
),

eligible_series as (
    select * from {{ ref('series_eligibility') }}
    where is_eligible
),

plain_slugs as (
    select distinct
        time_series_type,
        left(trim(regexp_replace(lower(time_series_type), '[^\pL\pN]+', '_', 'g'), '_'), 100)
            as slug
    from {{ ref('series') }}
),

-- `Solar PV` and `solar-pv` must not share a key, nor may `All` take the overall one.
slugs as (
    select
        time_series_type as board,
        case
            when count(*) over (partition by slug) = 1 and slug not in ('', 'all') then slug
            else ltrim(slug || '_', '_') || left(md5(time_series_type), 8)
        end as type_slug
    from plain_slugs
),

logged as (
    select
        metrics.*,
        -- A key names a type or a horizon slice, never both.
        unnest(case metrics.horizon_slice
            when 'all' then ['all', metrics.time_series_type]
            else ['all']
        end) as board
    from metrics
    semi join eligible_series using (fold_id, time_series_id)
    left join allowlist using (metric_name, metric_param)
    where metrics.metric_param = 'all' or allowlist.metric_name is not null
),

by_fold as (
    select
        experiment_name,
        fold_id,
        evaluation_scope,
        board,
        horizon_slice,
        metric_name,
        metric_param,
        avg(metric_value) as metric_value,
        1 as n_folds
    from logged
    group by all
),

across_folds as (
    select
        experiment_name,
        'all' as fold_id,
        evaluation_scope,
        board,
        horizon_slice,
        metric_name,
        metric_param,
        avg(metric_value) as metric_value,
        count(*) as n_folds
    from by_fold
    where evaluation_scope = 'leaderboard'
    group by all
),

runs as (
    select * from by_fold
    union all by name
    select * from across_folds
)

select
    experiment_name,
    fold_id,
    concat_ws(
        '__',
        concat_ws('_', metric_name, nullif(metric_param, 'all')),
        coalesce(type_slug, 'all'),
        nullif(horizon_slice, 'all')
    ) as metric_key,
    metric_value,
    n_folds,
    board,
    horizon_slice,
    metric_name,
    metric_param,
    evaluation_scope
from runs
left join slugs using (board)
order by experiment_name, fold_id, metric_key
