{{ config(materialized='view') }}

with totals as (
    select
        totals.*,
        case when folds.role = 'leaderboard' then 'validation' else totals.fold_id end
            as window_name,
        {{ get_evaluation_scope('folds.role') }} as evaluation_scope
    from {{ ref('int_series_totals') }} as totals
    left join {{ ref('int_folds') }} as folds on totals.fold_id = folds.fold_id
),

points as (
    select
        experiment_name,
        fold_id as window_name,
        time_series_id,
        -- An earlier run that reaches into a window reads the window's first month.
        strftime(greatest(origin_month, val_start), '%Y-%m') as month,
        unnest(points, max_depth := 2) as point_fields
    from {{ ref('int_score_aggregates') }}
    inner join {{ ref('int_protocol_folds') }} using (fold_id)
    where outcome = 'final_test'
),

-- The record identifies a forecast by its values, whatever its name, format or observations. Adding
-- the observation back to an error rounds, so they go into a weighted sum and not into a digest.
weighted_values as (
    select
        experiment_name,
        window_name,
        month,
        valid_time,
        md5_number_lower(concat_ws(' ', time_series_id, origin, valid_time)) as point_digest,
        (point_digest % 2001 / 1000 - 1) * (
            observed + median_error + 3 * (observed + mean_error)
            + 7 * coalesce(observed + p95_error, 0)
        ) as weighted_value,
        abs(observed) + abs(median_error) as magnitude
    from points
),

days as (
    select
        experiment_name,
        window_name,
        month,
        min(valid_time) as first_time,
        struct_pack(
            month,
            point_set := to_hex(bit_xor(point_digest)),
            checksum := sum(weighted_value),
            tolerance := 1e-9 * sum(magnitude)
        ) as checksum
    from weighted_values
    group by experiment_name, window_name, month, cast(valid_time as date)
),

reserved as (
    select
        experiment_name,
        window_name,
        list_sort(list(distinct month)) as months,
        list(checksum order by month, first_time) as checksums
    from days
    group by experiment_name, window_name
),

-- Validation is read on the series that the final test has, so that the two compare.
by_series as (
    select
        experiment_name,
        evaluation_scope,
        window_name,
        {{ average_scores(list_headline_scores()) }}
    from totals
    where
        evaluation_scope in ('leaderboard', 'ad_hoc')
        and time_series_id in (
            select tested.time_series_id
            from totals as tested
            where tested.evaluation_scope = 'ad_hoc'
        )
    group by experiment_name, evaluation_scope, window_name, time_series_id
)

select
    experiment_name,
    evaluation_scope,
    window_name,
    coalesce(any_value(reserved.months), []) as reserved_months,
    coalesce(any_value(reserved.checksums), []) as daily_checksums,
    count(normalised_absolute_error) as n_series,
    cast(sum(n_points) as bigint) as n_points,
{% for metric in list_ranked_metrics() %}
    avg({{ metric.score }}) as {{ metric.name }}{{ ',' if not loop.last }}
{% endfor %}
from by_series
left join reserved using (experiment_name, window_name)
group by experiment_name, evaluation_scope, window_name
