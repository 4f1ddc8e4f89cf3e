create or replace table near_change_rows as
select *
from period_texts
inner join times using (file_index, column_name, text)
where is_near_change;

-- The instant of each row in the hour that the clocks repeat, where row order shows it: the wall
-- clock steps back once, or the rows run into or out of the hour and stop there. Rows that this
-- would not leave in strict time order, forwards or backwards, get none.
create or replace table repeated_hour_instants as
with labels as (
    select
        *,
        dense_rank() over (
            order by file_index, sequence_key, date_trunc('month', wall_time - interval 12 hour)
        ) as sequence_id,
        -- 1 if the label has one more instant as an hour ending, and -1 if it has one fewer.
        case
            when is_missing(first_value) and (earlier is null or earlier_if_ending is null) then 0
            else count_instants(earlier_if_ending, later_if_ending) - count_instants(earlier, later)
        end as ending_vote
    from near_change_rows
),

-- Hours ending run 1, 2, 4 in spring and 1, 2, 2, 3 in autumn, where the clock shows 1, 3, 4 and
-- 1, 1, 2, 3. A single 2 in autumn shows neither.
conventions as (
    select
        *,
        sum(ending_vote) over sequence > 0
        and (bool_or(earlier is null) over sequence or countif(ending_vote > 0) over sequence > 1)
            as is_ending
    from labels
    window sequence as (partition by sequence_id)
),

near_change as (
    select
        file_index,
        row_number,
        sequence_id,
        wall_time,
        is_ending,
        if(is_ending, earlier_if_ending, conventions.earlier) as earlier,
        if(is_ending, later_if_ending, conventions.later) as later,
        coalesce(
            if(
                is_ending,
                earlier_if_ending <> later_if_ending,
                conventions.earlier <> conventions.later
            ),
            false
        ) as is_repeated
    from conventions
),

directed as (
    select
        *,
        row_number * if(
            arg_max(wall_time, row_number) over sequence
            < arg_min(wall_time, row_number) over sequence,
            -1,
            1
        ) as position
    from near_change
    window sequence as (partition by sequence_id)
),

passes as (
    select
        *,
        coalesce(
            is_repeated and wall_time <= max(wall_time) filter (is_repeated) over rows_above, false
        ) as has_stepped_back,
        wall_time - lag(wall_time) over (partition by sequence_id order by position) as gap
    from directed
    window rows_above as (
        partition by sequence_id order by position rows between unbounded preceding and 1 preceding
    )
),

resolved as (
    select
        *,
        case
            when not is_repeated then earlier
            when bool_or(has_stepped_back) over sequence
                then if(bool_or(has_stepped_back) over (sequence order by position), later, earlier)
            when min(gap) over sequence > interval 1 hour then null
            when
                arg_min(is_repeated, position) over sequence
                = arg_max(is_repeated, position) over sequence
                then null
            else if(arg_min(is_repeated, position) over sequence, later, earlier)
        end as instant
    from passes
    window sequence as (partition by sequence_id)
),

checked as (
    select
        *,
        instant <= lag(instant) over (partition by sequence_id order by position) as is_out_of_order
    from resolved
)

select distinct file_index, row_number, instant as repeated_hour_instant
from checked
qualify if(
    is_repeated,
    not coalesce(bool_or(is_out_of_order) over (partition by sequence_id), false),
    is_ending
);

-- Publishers that give every day 24 hours leave the hour that the clocks skipped empty.
create or replace table skipped_hour_rows as
select file_index, count(distinct row_number) as n_rows, min(text) as example
from near_change_rows
where earlier is null and is_missing(first_value)
group by file_index;
