with bins as (
    select
        *,
        sum_probability / n_points as probability,
        sum(n_events) over same_step / sum(n_points) over same_step as fitted_probability,
        -- The non-events that an event in this bin outranks. A tie counts half.
        sum(n_points - n_events) over up_to_here - (n_points - n_events) / 2 as n_outranked
    from {{ ref('int_threshold_bins') }}
    window
        same_step as (partition by curve_number, step),
        up_to_here as (partition by curve_number order by bin)
),

totals as (
    select
        {{ get_threshold_keys() }},
        sum(n_points) as n_points,
        sum(n_events) as n_events,
        sum(n_events) / sum(n_points) as event_rate,
        sum(sum_probability) / sum(n_points) as mean_probability,
        sum({{ sum_brier_scores('probability', 'n_events', 'n_points') }}) / sum(n_points) as brier,
        sum({{ sum_brier_scores('fitted_probability', 'n_events', 'n_points') }}) / sum(n_points)
            as fitted_brier,
        sum(n_events * n_outranked) as n_ordered_pairs
    from bins
    group by all
),

shapes as (
    select {{ get_diagnostic_keys() }}, {{ has_narrow_levels() }} as has_narrow_levels
    from {{ ref('int_board_sums') }}
)

-- Either difference can be negative only through rounding.
select
    {{ get_diagnostic_keys() }},
    threshold,
    time_series_id,
    cast(n_points as bigint) as n_points,
    cast(n_events as bigint) as n_events,
    event_rate,
    mean_probability,
    brier,
    greatest(brier - fitted_brier, 0) as miscalibration,
    greatest(event_rate * (1 - event_rate) - fitted_brier, 0) as discrimination,
    event_rate * (1 - event_rate) as uncertainty,
    n_ordered_pairs / nullif(n_events * (n_points - n_events), 0) as roc_area,
    has_narrow_levels,
    {{ get_event_status('n_events', 'n_points') }} as status
from totals
inner join shapes using ({{ get_diagnostic_keys() }})
order by all
