-- Decide what becomes of each of `forecast_lengths` in the observed period that contains it.
create or replace table forecast_periods as
-- Converting a time zone is slow, and runs share their valid times.
with labels as (
    select distinct time_series_id, label, covered_time from forecast_lengths
),

periods as (
    select
        labels.*,
        grid.step_seconds,
        grid.timezone,
        grid.step_seconds > observation_step_seconds as is_averaged,
        get_period_index(covered_time, grid) as period_index,
        get_period_start(period_index, grid) as period_start,
        get_period_start(period_index + 1, grid) as period_end,
        get_seconds_between(period_start, period_end) as period_seconds,
        add_clock_seconds(label, grid.step_seconds, grid.timezone) as step_end
    from labels
    asof inner join step_spans
        on labels.time_series_id = step_spans.time_series_id and covered_time >= span_start
),

measured as (
    select
        *,
        coalesce(nominal_seconds < 0.9 * least(step_seconds, period_seconds), false) as is_finer,
        -- Wide spacing alone may only mean sparse forecasts. It shows the length if the series had
        -- that step at another time, or if the value is the energy of its period.
        coalesce(
            0.9 * nominal_seconds > step_seconds
            and (is_stated or options.is_energy or nominal_seconds <= longest_step_seconds),
            false
        ) as is_coarser,
        case
            when not is_finer then period_seconds
            when nominal_seconds < 86400 then nominal_seconds
            else abs(get_seconds_between(label, add_clock_seconds(
                label, if(options.is_start_labelled, 1, -1) * nominal_seconds, timezone
            )))
        end as length_seconds,
        case
            when not options.is_start_labelled then label
            when is_finer then label + to_seconds(length_seconds)
            else step_end
        end as end_time,
        origin + if(options.is_origin_shifted, end_time - valid_time, interval 0 second)
            as own_origin
    from forecast_lengths
    inner join periods using (time_series_id, label, covered_time)
)

select
    time_series_id,
    options,
    origin,
    valid_time,
    stated_seconds,
    nominal_seconds,
    step_seconds,
    timezone,
    is_averaged and not is_finer and end_time <> period_end as is_off_grid,
    period_end,
    case
        when is_coarser then 'period_mismatch'
        when not is_finer then 'kept'
        when
            sum(length_seconds) over period_parts = period_seconds
            and max(end_time) over period_parts = period_end
            and min(nominal_seconds) over period_parts = max(nominal_seconds) over period_parts
            then 'averaged_forecast'
        else 'incomplete_period'
    end as outcome,
    -- A mean is known once its last part has been issued.
    if(is_finer, max(own_origin) over period_parts, own_origin) as new_origin,
    if(is_finer, period_end, end_time) as new_valid_time,
    dense_rank() over (order by time_series_id, options, sequence_key, period_end) as mean_index,
    length_seconds / period_seconds as weight,
    if(options.is_energy, assumed_seconds / length_seconds, 1) as power_factor
from measured
window period_parts as (
    partition by time_series_id, options, sequence_key, period_end, is_finer
);

-- Whether any row changes.
select outcome
from forecast_periods
where outcome <> 'kept' or new_valid_time <> valid_time or power_factor <> 1
limit 1;
