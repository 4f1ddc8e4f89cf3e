-- Give the observations that `regular_periods` lacks the intervals that they cover.
create or replace view measured_observations as
with other_spans as (from step_spans where not is_regular),

-- Only a series that is irregular, or changes its step, is sorted to find each row's neighbour.
with_spans as (
    select *, cast(null as timestamp) as neighbour_time
    from distinct_observations
    inner join (from step_spans where is_regular and is_averaged) as spans using (time_series_id)
    union all by name
    select
        observations.* exclude (is_start_labelled, covered_time),
        other_spans.* exclude (time_series_id),
        if(
            other_spans.is_start_labelled,
            least(lead(time) over series_times, span_end),
            greatest(lag(time) over series_times, span_start)
        ) as neighbour_time
    from (
        select *, time - to_microseconds(if(is_start_labelled, 0, 1)) as covered_time
        from distinct_observations
        inner join (select distinct time_series_id, is_start_labelled from other_spans)
            using (time_series_id)
    ) as observations
    asof inner join other_spans
        on
            observations.time_series_id = other_spans.time_series_id
            and observations.covered_time >= other_spans.span_start
    window series_times as (partition by observations.time_series_id order by time)
),

with_intervals as (
    select
        *,
        add_clock_seconds(
            time, if(is_start_labelled, 1, -1) * observation_step_seconds, own_timezone
        ) as step_edge,
        if(is_start_labelled, time, greatest(step_edge, neighbour_time)) as start_time,
        if(is_start_labelled, least(step_edge, neighbour_time), time) as end_time,
        get_seconds_between(start_time, end_time) as length_seconds
    from with_spans
    where power is not null
)

select
    time_series_id,
    -- A start label moves by a whole step, as a forecast's does, even if the next row comes early.
    if(is_start_labelled and not is_averaged, least(step_edge, span_end), end_time) as time,
    if(is_energy, power * (3600 / length_seconds), power) as power,
    with_intervals.time as label,
    start_time,
    length_seconds,
    observation_step_seconds,
    is_averaged,
    grid
from with_intervals;
