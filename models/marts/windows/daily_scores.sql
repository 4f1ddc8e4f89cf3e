with points as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        unnest(points, max_depth := 2) as point_fields,
        unnest(selections, max_depth := 2) as selection_fields,
        unnest(priced_forecasts, max_depth := 2) as forecast_fields
    from {{ ref('int_window_aggregates') }}
    where window_number = 1
),

-- A peak is the extreme in the constraint direction, and the earliest of equal ones.
oriented as (
    select
        points.*,
        series.direction_sign,
        coalesce(series.firm_limit, series.{{ get_priced_limit() }}) as limit_power,
        coalesce(prices.optimal_percent, {{ get_definition('costs').default_percent }}) as percent,
        if(series.direction_sign = 1, percent, 100 - percent) as own_percent,
        -- The median is recovered from its error, so it is rounded for equal values to tie.
        cast(series.direction_sign * (points.observed + points.median_error) as float)
            as oriented_median,
        -epoch_us(points.valid_time) as earliness
    from points
    inner join {{ ref('int_series') }} as series on points.time_series_id = series.time_series_id
    left join {{ ref('int_priced_series') }} as prices
        on points.time_series_id = prices.time_series_id
),

days as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        local_date as day,
        count(*) as n_points,
        avg(abs(median_error)) as mae,
        avg({{ divide_by_capacity('abs(median_error)') }}) as nmae,
        avg(mean_error) as mbe,
        avg({{ divide_by_capacity('ranked_crps') }}) as ncrps,
        max((direction_sign * observed, earliness, observed)) as observed_peak,
        max((is_last_gate, oriented_median, earliness, observed + median_error)) as forecast_peak,
        bool_or({{ is_beyond('observed', 'limit_power', 'direction_sign') }})
            as is_exceedance_observed,
        -- A forecast has no `given_values` where all of them are within the limit.
        bool_or(case
            when given_values is not null
                then {{ is_beyond(
                    get_forecast_quantile('given_values', 'own_percent'),
                    'limit_power', 'direction_sign'
                ) }}
            when limit_power is not null then false
        end) as is_exceedance_forecast
    from oriented
    group by all
)

select
    experiment_name,
    fold_id,
    time_series_id,
    day,
    n_points,
    mae,
    nmae,
    mbe,
    ncrps,
    observed_peak[3] as peak_observed,
    forecast_peak[4] as peak_forecast,
    (observed_peak[2] - forecast_peak[3]) / 60e6 as peak_timing_error_minutes,
    is_exceedance_observed,
    is_exceedance_forecast
from days
order by experiment_name, fold_id, time_series_id, day
