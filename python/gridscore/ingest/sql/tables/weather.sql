-- Weather has a step of its own. A single row shows none, and is taken to cover an hour.
create or replace view merged_rows as
with gaps as (
    select
        time_series_id,
        cast(epoch(time - lag(time) over (partition by time_series_id order by time)) as bigint)
            as gap_seconds
    from distinct_rows
    where getvariable('is_start_labelled')
),

shifts as (
    select time_series_id, coalesce(get_modal_gap(gap_seconds), 3600) as shift_seconds
    from gaps
    group by time_series_id
)

select distinct_rows.* replace (time + to_seconds(coalesce(shift_seconds, 0)) as time)
from distinct_rows
left join shifts on distinct_rows.time_series_id is not distinct from shifts.time_series_id;
