{#- As literals, these let the scan skip every other experiment's files. -#}
{% set leaders = fetch_rows('select * from ' ~ ref('int_fan_experiments') ~ ' where is_leader') %}
{% set leader = leaders[0] if leaders else {'experiment_name': none, 'fold_id': none} %}

with aggregates as not materialized (
    select * from {{ ref('int_score_aggregates') }}
    where
        experiment_name = {{ quote_literal(leader.experiment_name) }}
        and fold_id = {{ quote_literal(leader.fold_id) }}
),

-- The largest series of each type, then the second largest, and so on.
series as (
    select
        time_series_id,
        direction_sign
    from {{ ref('int_series') }}
    semi join aggregates using (time_series_id)
    order by
        row_number() over (
            partition by time_series_type order by effective_capacity_mw desc, time_series_id asc
        ),
        time_series_id
    limit {{ get_definition('fan_chart_series') }}
),

scored as (
    select
        fold_id,
        time_series_id,
        horizon_slice,
        unnest(points) as point
    from aggregates
    semi join series using (time_series_id)
),

-- The latest run that is not intraday, if any, is the input to a day-ahead decision.
points as (
    select
        fold_id,
        time_series_id,
        point.valid_time,
        coalesce(max(point.origin) filter (horizon_slice != 'intraday'), min(point.origin))
            as origin,
        any_value(point.observed) as observed,
        date_trunc('week', point.valid_time - interval 1 microsecond) as week_start
    from scored
    group by fold_id, time_series_id, point.valid_time
),

weeks as (
    select
        time_series_id,
        week_start,
        max(direction_sign * observed) as peak,
        2 * count(*) > max(count(*)) over (partition by time_series_id) as is_well_filled
    from points
    inner join series using (time_series_id)
    group by time_series_id, week_start
),

by_peak as (
    select
        time_series_id,
        first(week_start order by peak desc, week_start asc) as peak_week,
        list(week_start order by peak, week_start) filter (is_well_filled) as filled_weeks
    from weeks
    group by time_series_id
),

chosen as (
    select
        time_series_id,
        unnest(['peak', 'typical']) as week,
        unnest([peak_week, filled_weeks[(len(filled_weeks) + 1) // 2]]) as week_start
    from by_peak
)

select *
from points
inner join chosen using (time_series_id, week_start)
