-- Publishing this mart records the reserved months that it shows.
-- depends_on: {{ ref('int_reserved_days') }}

{% set windows = get_definition('monitoring_windows') %}
{% set metrics = {} %}
{% for metric in list_ranked_metrics() %}
    {% do metrics.update({metric.name: metric.score}) %}
{% endfor %}
{% do metrics.update(get_headline_metrics()) %}

with clock as (
    select * from {{ ref('int_monitoring_clock') }}
),

sums as (
    select * from {{ ref('int_monitoring_sums') }}
),

-- Each series that an experiment has ever forecast live is listed, so a feed that stops is visible.
feeds as (
    select
        experiment_name,
        time_series_id,
        time_series_type,
        horizon_slice,
        min(first_origin) as first_origin
    from {{ ref('int_monitored_aggregates') }}
    inner join {{ ref('int_series') }} using (time_series_id)
    where fold_id = 'live'
    group by all
),

-- The latest time, and each UTC midnight before it.
window_ends as (
    select
        latest as as_of,
        true as is_latest
    from clock
    union all
    select
        date_trunc('day', latest - interval 1 microsecond) - to_days(history.days_back) as as_of,
        false as is_latest
    from clock
    cross join range({{ get_setting('monitoring_history_days') }}) as history (days_back)
),

windows as (
    select
        *,
        unnest({{ quote_list(windows) }}) as trailing_window,
        unnest({{ windows.values() | list }}) as n_days
    from window_ends
),

in_windows as (
    select
        sums.*,
        windows.as_of,
        windows.trailing_window
    from sums
    inner join windows on windows.is_latest and sums.whole_days_ago < windows.n_days
    union all
    select
        sums.*,
        windows.as_of,
        windows.trailing_window
    from sums
    inner join windows
        on sums.day_end <= windows.as_of and sums.day_end > windows.as_of - to_days(windows.n_days)
    where not windows.is_latest
),

totals as (
    select
        experiment_name,
        time_series_id,
        horizon_slice,
        as_of,
        trailing_window,
        {{ sum_aggregates(list_headline_scores()) }}
    from in_windows
    group by all
),

listed as (
    select * replace ({{ unnest_with_all('horizon_slice') }} as horizon_slice)
    from feeds
    inner join windows on windows.is_latest or feeds.first_origin < windows.as_of
    left join totals using (experiment_name, time_series_id, horizon_slice, as_of, trailing_window)
),

by_series as (
    select
        experiment_name,
        time_series_type,
        time_series_id,
        horizon_slice,
        trailing_window,
        as_of,
        is_latest,
        {{ average_scores(list_headline_scores()) }}
    from listed
    group by all
),

-- A series has its own row only at the latest time, which keeps the history small.
on_boards as (
    select
        *,
        unnest([time_series_type, 'all', time_series_type]) as board,
        unnest([null, null, time_series_id]) as own_series_id
    from by_series
)

select
    experiment_name,
    board,
    own_series_id as time_series_id,
    horizon_slice,
    trailing_window,
    as_of,
    is_latest,
    coalesce(cast(sum(n_points) as bigint), 0) as n_points,
    count(n_points) as n_series,
    count(*) - count(n_points) as n_silent_series,
    {% for name, value in metrics.items() %}
        avg({{ value }}) as {{ name }},
    {% endfor %}
    case
        when count(n_points) = 0 then 'no_points'
        when count(normalised_absolute_error) = 0 then min({{ get_capacity_status() }})
        else 'ok'
    end as status,
    {{ get_evaluation_scope("'live'") }} as evaluation_scope
from on_boards
where own_series_id is null or is_latest
group by experiment_name, board, own_series_id, horizon_slice, trailing_window, as_of, is_latest
order by all
