-- Find the length of each forecast value: as its file states it, or else from its neighbours.
create or replace view group_rows as
select
    file_index,
    options,
    cast(time_series_id as varchar) as time_series_id,
    make_timestamp(epoch_us(power_fcst_init_time)) as origin,
    make_timestamp(epoch_us(valid_time)) as valid_time,
    ensemble_member,
    quantile_level,
    power_fcst,
    given_mean,
    -- It is part of a key, so 0 stands for none.
    coalesce(stated_seconds, 0) as stated_seconds
from (
    from stored_rows
    union all by name
    select
        cast(null as integer) as ensemble_member,
        cast(null as double) as quantile_level,
        cast(null as double) as given_mean,
        cast(null as integer) as stated_seconds
    where false
)
inner join group_files using (file_index);

create or replace table forecast_times as
select distinct time_series_id, options, origin, valid_time, stated_seconds
from group_rows
semi join unaligned_series using (time_series_id);

create or replace table forecast_lengths as
with gaps as (
    select
        time_series_id,
        get_seconds_between(lag(valid_time) over run_times, valid_time) as run_gap_seconds,
        get_seconds_between(lag(valid_time) over lead_times, valid_time) as lead_gap_seconds,
        options.is_origin_derived
    from forecast_times
    window
        run_times as (partition by time_series_id, options, origin order by valid_time),
        lead_times as (
            partition by time_series_id, options, get_seconds_between(origin, valid_time)
            order by valid_time
        )
),

-- A value's neighbours are in its run, unless each is issued at a fixed lead from its own origin.
series as (
    select
        time_series_id,
        -- Reading shifted the labels by this length, and divided the energies by it.
        step_seconds as assumed_seconds,
        longest_step_seconds,
        min(run_gap_seconds) is null or coalesce(
            min(lead_gap_seconds) < min(run_gap_seconds)
            and min(run_gap_seconds) + cast(bool_or(is_origin_derived) as integer)
            > longest_step_seconds,
            false
        ) as is_rolling,
        if(is_rolling, min(lead_gap_seconds), min(run_gap_seconds)) as least_gap_seconds
    from gaps
    inner join series_steps using (time_series_id)
    group by time_series_id, step_seconds, longest_step_seconds
),

sequenced as (
    select
        *,
        epoch_us(origin) - if(is_rolling, epoch_us(valid_time), 0) as sequence_key,
        valid_time - to_seconds(if(options.is_start_labelled, assumed_seconds, 0)) as label,
        -- In this order, each value covers the time back to the row before it.
        epoch(valid_time) * if(options.is_start_labelled, -1, 1) as position
    from forecast_times
    inner join series using (time_series_id)
),

neighbours as (
    select
        *,
        position - lag(position) over sequence as own_gap_seconds,
        lag(position) over sequence - lag(position, 2) over sequence as previous_gap_seconds,
        lead(position) over sequence - position as next_gap_seconds
    from sequenced
    window sequence as (partition by time_series_id, options, sequence_key order by position)
)

select
    * exclude (position, own_gap_seconds, previous_gap_seconds, next_gap_seconds),
    label - to_microseconds(if(options.is_start_labelled, 0, 1)) as covered_time,
    -- A run's step may change with its lead. A gap that does not recur is one of missing rows.
    case
        when own_gap_seconds = previous_gap_seconds then own_gap_seconds
        else coalesce(least(own_gap_seconds, next_gap_seconds), least_gap_seconds)
    end as gap_seconds,
    case
        when stated_seconds > 0 then stated_seconds
        when is_one_step(gap_seconds, round_to(gap_seconds, 86400))
            then least(round_to(gap_seconds, 86400), options.period_seconds)
        else least(gap_seconds, options.period_seconds)
    end as nominal_seconds,
    stated_seconds > 0 or options.period_seconds is not null as is_stated
from neighbours;
