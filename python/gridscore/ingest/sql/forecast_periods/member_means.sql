-- Apply `forecast_periods` to the rows, averaging member by member.
create or replace view judged_rows as
select
    group_rows.* replace (
        power_fcst * coalesce(power_factor, 1) as power_fcst,
        given_mean * coalesce(power_factor, 1) as given_mean
    ),
    coalesce(outcome, 'kept') as outcome,
    coalesce(new_origin, origin) as new_origin,
    coalesce(new_valid_time, valid_time) as new_valid_time,
    mean_index,
    weight,
    nominal_seconds,
    step_seconds
from group_rows
left join forecast_periods using (time_series_id, options, origin, valid_time, stated_seconds);

create or replace table mean_keys as
select
    mean_index,
    any_value(time_series_id) as time_series_id,
    any_value(new_origin) as new_origin,
    any_value(new_valid_time) as new_valid_time,
    count(*) as part_count,
    bit_xor(hash(valid_time)) as part_digest
from forecast_periods
where outcome = 'averaged_forecast'
group by mean_index;

create or replace view member_parts as
select * exclude (power_fcst), nullif(power_fcst, 'nan') as value
from judged_rows
where outcome = 'averaged_forecast';

create or replace macro average_members(parts) as table
    select
        mean_index,
        ensemble_member,
        max(file_index) as file_index,
        count(*) as part_count,
        bit_xor(hash(valid_time)) as part_digest,
        case
        -- It is passed on for the scorer to refuse, as a mean could hide it.
            when max(value) > getvariable('max_magnitude') then max(value)
            when min(value) < -getvariable('max_magnitude') then min(value)
            when count(value) = count(*) then get_weighted_mean(value, weight)
        end as power_fcst
    from query_table(parts)
    group by mean_index, ensemble_member;

create or replace table first_means as from average_members(member_parts);

-- Only the few members that lack or repeat a part are grouped by time.
create or replace table distinct_parts as
with uneven_means as (
    select * from first_means anti join mean_keys using (mean_index, part_count, part_digest)
)

select
    mean_index,
    ensemble_member,
    valid_time,
    any_value(weight) as weight,
    max(file_index) as file_index,
    min(member_parts.value) as value,
    min(member_parts.value) <> max(member_parts.value) as is_conflict,
    count(*) - 1 as repeat_count
from member_parts
where
    exists (
        select 1 from uneven_means as uneven
        where
            uneven.mean_index = member_parts.mean_index
            and uneven.ensemble_member is not distinct from member_parts.ensemble_member
    )
group by mean_index, ensemble_member, valid_time;

create or replace view member_means as
select * from first_means inner join mean_keys using (mean_index, part_count, part_digest)
union all by name
select
    means.* replace (if(means.part_count = mean_keys.part_count, power_fcst, null) as power_fcst),
    mean_keys.* exclude (mean_index, part_count, part_digest)
from average_members(distinct_parts) as means
inner join mean_keys using (mean_index);
