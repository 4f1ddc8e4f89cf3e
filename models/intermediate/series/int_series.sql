{% set protocol_percent = get_definition('protocol_threshold_percent') %}
{% set thresholds = {'peak_threshold': 95} %}
{% for percent in get_definition('threshold_percents') %}
    {% do thresholds.update({'historical_p' ~ percent: percent}) %}
{% endfor %}

with described as (
    select * from {{ ref('stg_series') }}
),

steps as (
    select * from {{ ref('stg_series_steps') }}
),

extents as (
    select * from {{ ref('int_series_extents') }}
),

scored_period as (
    select * from ({{ select_scored_period() }})
),

history as (
    select * from {{ ref('int_history_percentiles') }}
),

-- The latest row in force outside the reserved times, or else the first.
supplied_capacity as (
    select distinct on (time_series_id)
        time_series_id,
        effective_capacity_mw
    from {{ ref('stg_effective_capacity') }}
    order by
        time_series_id asc,
        case when not {{ is_reserved('time') }} then time end desc nulls last,
        time asc
),

directed as (
    select
        *,
        coalesce(
            described.constraint_direction,
            case
                when
                    abs({{ get_item('powers', 1) }})
                    > abs({{ get_item('powers', 99) }})
                    then 'low'
                else 'high'
            end
        ) as direction,
        coalesce(first_time - to_seconds(step_seconds) <= scored_from - interval 12 month, false)
            as has_year_before_scoring
    from extents
    cross join scored_period
    inner join steps using (time_series_id)
    left join history using (time_series_id)
    left join described using (time_series_id)
    left join supplied_capacity using (time_series_id)
)

select
    time_series_id,
    series_number,
    time_series_name,
    coalesce(time_series_type, 'unspecified') as time_series_type,
    units,
    case
        when upper(units) in ('W', 'VA') then 1e-6
        when upper(units) in ('KW', 'KVA') then 1e-3
        when upper(units) in ('GW', 'GVA') then 1e3
        else 1
    end as mw_per_unit,
    substation_type,
    series_group,
    is_exception,
    is_generator,
    latitude,
    longitude,
    firm_rating_mw,
    step_seconds,
    first_time,
    last_time,
    lasting_fault,
    earliest_time,
    latest_time as latest_observation_time,
    coalesce(n_readings, 0) as n_readings,
    coalesce(effective_capacity_mw, {{ get_item('magnitudes', 99) }})
        as effective_capacity_mw,
    effective_capacity_mw is not null as is_capacity_supplied,
    {% for name, percent in thresholds.items() %}
        case direction
            when 'high' then {{ get_item('powers', percent) }}
            else {{ get_item('powers', 100 - percent) }}
        end as {{ name }},
    {% endfor %}
    has_year_before_scoring,
    case
        when not has_year_before_scoring then null
        when direction = 'high'
            then {{ get_item('earlier_powers', protocol_percent) }}
        else {{ get_item('earlier_powers', 100 - protocol_percent) }}
    end as protocol_threshold,
    direction as constraint_direction,
    case direction when 'high' then 1 else -1 end as direction_sign,
    -- A rating is a magnitude. As a threshold it takes the sign of the constraint.
    case direction when 'high' then abs(firm_rating_mw) else -abs(firm_rating_mw) end as firm_limit
from directed
