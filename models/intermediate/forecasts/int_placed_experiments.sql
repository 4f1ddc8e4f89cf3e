{% set limits = get_definition('placed_members') %}

-- Variances are taken within a series and size, where a fixed pattern of members has none.
with by_series as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        horizon_slice,
        n_tail_events > 0 as has_tail_events,
        min(first_origin) as first_origin,
        max(last_origin) as last_origin,
        sum(sum_has_fair_spread) as n_with_spread,
        sum(sum_has_gap_ratio) as n_ratios,
        greatest(n_ratios - 1, 0) as freedom,
        sum(sum_squared_wide_gap_ratio) - pow(sum(sum_wide_gap_ratio), 2) / n_ratios
            as wide_squares,
        sum(sum_narrow_gap_excess) as narrow_excess
    from {{ ref('int_ensemble_aggregates') }}
    where outcome in ('scored', 'final_test') and sum_has_fair_spread > 0
    group by experiment_name, fold_id, time_series_id, horizon_slice, has_tail_events, n_members
),

-- Each board and its peaks are tested too, so that draws elsewhere cannot hide placed members.
tests as (
    select
        experiment_name,
        -- Both are 1 for random draws, and near 0 for placed members.
        least(
            sum(wide_squares) / sum(freedom), 1 + sum(narrow_excess) / sum(n_ratios)
        ) as gap_variance,
        -- Neighbouring points and series share their members' order, so few are independent.
        least(
            sum(freedom),
            {{ limits.max_points_per_day }}
            * (1 + date_diff('day', min(first_origin), max(last_origin)))
        ) as n_independent,
        grouping(fold_id) = 1
        and sum(n_ratios) < {{ limits.min_untied_share }} * sum(n_with_spread)
        and sum(n_with_spread) >= {{ get_definition('min_population_points') }} as is_mostly_tied
    from by_series
    inner join {{ ref('int_series') }} using (time_series_id)
    group by
        grouping sets (
            (experiment_name),
            (experiment_name, time_series_type, fold_id, horizon_slice, has_tail_events)
        )
)

select distinct experiment_name
from tests
where
    is_mostly_tied
    or gap_variance < 1 - {{ limits.tolerance }} - {{ limits.margin }} / sqrt(n_independent)
