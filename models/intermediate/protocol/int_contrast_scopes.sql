{{ config(materialized='ephemeral') }}

with series as (
    select * from {{ ref('int_protocol_series') }}
),

contrasts as (
    select * from {{ ref('int_contrast_pairs') }}
    where role = 'reference'
),

members as (
    select
        contrasts.contrast_name,
        series.*,
        list_contains(contrasts.target_series, series.time_series_id) as is_target
    from contrasts
    cross join series
),

headlines as (
    select
        contrast_name,
        time_series_id,
        {{ round_difference('abs(sum(arm_points - other_points)) / sum(n_points)') }} as gap,
        {{ round_difference('sum(arm_points) / sum(n_points)') }} as score
    from {{ ref('int_pair_months') }}
    where role = 'reference' and period = 'scored' and {{ is_protocol_headline() }}
    group by contrast_name, time_series_id
),

left_out as (
    select
        contrast_name,
        series_group,
        unnest(['without_largest_difference', 'without_worst_series']) as scope,
        unnest([
            first(time_series_id order by gap desc, time_series_id asc),
            first(time_series_id order by score desc, time_series_id asc)
        ]) as time_series_id
    from headlines
    inner join series using (time_series_id)
    group by contrast_name, series_group
    having count(*) > 1
)

select
    contrast_name,
    'group' as scope,
    unnest(pools) as series_group,
    cast(null as varchar) as time_series_id,
    members.time_series_id as member_id
from members
union all
select
    contrast_name,
    'series' as scope,
    series_group,
    time_series_id,
    time_series_id as member_id
from members
union all
select
    contrast_name,
    'targets' as scope,
    null as series_group,
    null as time_series_id,
    members.time_series_id as member_id
from members
where is_target and members.series_group != 'short_history'
union all
select
    contrast_name,
    left_out.scope,
    series_group,
    left_out.time_series_id,
    members.time_series_id as member_id
from left_out
inner join members using (contrast_name, series_group)
where members.time_series_id != left_out.time_series_id
