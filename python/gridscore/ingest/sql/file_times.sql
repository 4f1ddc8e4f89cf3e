-- The instant of each distinct time text of each file. The orders of day, month and year that fit
-- most of a file's dates must agree on each date.
create or replace table times as
with candidates as not materialized (
    select *
    from (
        select file_index, column_name, parser_index, unnest(time_texts[column_index + 1]) as text
        from profiles
        inner join (select *, unnest(file_indices) as file_index from parser_files)
            using (file_index)
    )
    inner join parsed_times using (parser_index, text)
),

best_orders as (
    select * exclude (fit_count)
    from (
        select *, count(*) over (partition by file_index, date_order) as fit_count
        from candidates
        where date_order is not null
    )
    qualify fit_count = max(fit_count) over (partition by file_index)
),

-- Every country that writes 02.06.2025 puts the day first.
likely_orders as (
    select *
    from best_orders
    qualify
        date_order = 'day_first'
        or not regexp_matches(text, '^\s*\d\d?\.\d\d?\.\d{4}')
        or not bool_or(date_order = 'day_first') over (partition by file_index)
),

chosen as (
    select *, false as is_ambiguous from candidates where date_order is null
    union all
    select distinct on (file_index, column_name, text)
        *,
        count(distinct wall_time) over (partition by file_index, column_name, text) > 1
            as is_ambiguous
    from likely_orders
)

select
    file_index,
    column_name,
    text,
    wall_time,
    earlier,
    later,
    earlier_if_ending,
    later_if_ending,
    stated_seconds,
    is_near_change and not is_ambiguous as is_near_change,
    if(earlier = later and not is_ambiguous, earlier, null) as instant,
    if(is_ambiguous, null, coalesce(day_end, instant)) as inclusive_end,
    case
        when is_ambiguous then 'ambiguous_date'
        when rule is not null then rule
        when earlier is null then 'skipped_local_time'
        else 'repeated_local_time'
    end as rule_if_null
from chosen;
