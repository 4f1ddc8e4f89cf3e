{% set other_plant = 'bess|battery|batteries|storage|interconnector' %}

with extents as (
    select
        time_series_id,
        min(time) as earliest_time,
        max(time) as latest_time
    from {{ ref('stg_observations') }}
    cross join {{ ref('int_plausible_period') }}
    where time >= start_time and time < end_time
    group by time_series_id
),

described as (
    select
        *,
        lower(replace(time_series_type, '_', ' ')) as kind
    from {{ ref('stg_series') }}
)

select
    extents.*,
    cast(row_number() over (order by time_series_id) as integer) as series_number,
    (
        coalesce(is_generator, regexp_matches(kind, '\b({{ get_generator_pattern() }})\b'))
        or regexp_matches(kind, '\b({{ other_plant }})\b')
    ) is true as may_be_idle
from extents
left join described using (time_series_id)
