{% macro select_manual_members() -%}
    {{ select_analogues(select_lagged_times(list_manual_lags())) }}
{%- endmacro %}


{% macro select_holiday_aligned_members() -%}
    {{ select_analogues(select_holiday_aligned_times()) }}
{%- endmacro %}


{% macro select_persistence_members() -%}
    {%- set lags = get_definition('baseline_hyperparameters').persistence_hours -%}
    {{ select_analogues(select_lagged_times(lags), members='[list_max(seen).power]') }}
{%- endmacro %}


{% macro list_manual_lags() -%}
    {%- set hyperparameters = get_definition('baseline_hyperparameters') -%}
    {{ map_list(hyperparameters.recent_weeks + hyperparameters.annual_weeks, 'item * 168') }}
{%- endmacro %}


{% macro select_lagged_times(lag_hours) -%}
    select step_seconds, valid_time, lag_from - to_hours(unnest({{ lag_hours }})) as analogue_time
    from valid_times
{%- endmacro %}


{# A period of several days holds holidays and ordinary days alike, so it keeps the fixed lags. #}
{% macro select_holiday_aligned_times() -%}
    {{ select_lagged_times(list_manual_lags()) }}
    where step_seconds > 86400
    union all
    select periods.step_seconds, periods.time as valid_time, analogues.time as analogue_time
    from {{ ref('int_calendar_periods') }} as periods
    inner join valid_times
        on periods.step_seconds = valid_times.step_seconds and periods.time = valid_times.valid_time
    inner join {{ ref('int_holiday_analogue_days') }} as days using (local_date)
    inner join {{ ref('int_calendar_periods') }} as analogues
        on
            periods.step_seconds = analogues.step_seconds
            and lag_from - to_days(days.lag_days) = analogues.time
    where
        periods.step_seconds <= 86400
        -- Across a clock change, the hour next to midnight can fall on a holiday.
        and (days.is_special or (not analogues.is_bank_holiday and analogues.feast is null))
{%- endmacro %}


{#
    The observations at the `analogue_times` that were available at each origin. That query reads
    the CTE `valid_times`, and `members` turns the list `seen` of times and powers into a list of
    powers.
#}
{% macro select_analogues(analogue_times, members=map_list('seen', 'item.power')) -%}
    with points as (
        select *, {{ get_availability_cutoff('origin') }} as availability_cutoff
        from baseline_points
    ),

    valid_times as (
        select *, valid_time + unnest({{ list_clock_shifts('step_seconds') }}) as lag_from
        from (select distinct step_seconds, valid_time from points)
    ),

    analogue_times as ({{ analogue_times }}),

    observations as (
        select * from {{ ref('int_observations_flagged') }} where {{ is_available_to_baselines() }}
    ),

    -- Many origins forecast one observation, so its analogues are gathered once.
    targets as (
        select
            series_number,
            step_seconds,
            valid_time,
            min(availability_cutoff) as min_cutoff,
            max(availability_cutoff) as max_cutoff
        from points
        group by series_number, step_seconds, valid_time
    ),

    gathered as (
        select
            targets.series_number,
            targets.valid_time,
            list(struct_pack(observations.time, observations.power)) as analogues,
            list_sort(list(observations.time) filter (observations.time >= targets.min_cutoff))
                as arrivals
        from targets
        inner join analogue_times using (step_seconds, valid_time)
        inner join observations
            on
                targets.series_number = observations.series_number
                and analogue_times.analogue_time = observations.time
                and targets.step_seconds = observations.nominal_seconds
        where observations.time < targets.max_cutoff
        group by targets.series_number, targets.valid_time
    ),

    -- The ensemble changes only when an analogue is published, so it has one version per interval.
    spans as (
        select
            series_number,
            valid_time,
            analogues,
            unnest([timestamp '-infinity'] || coalesce(arrivals, [])) as last_arrival,
            unnest(coalesce(arrivals, []) || [timestamp 'infinity']) as next_arrival
        from gathered
    ),

    versions as (
        select
            * exclude (analogues),
            list_filter(analogues, lambda item: item.time < next_arrival) as seen,
            {{ members }} as members
        from spans
    ),

    sorted as materialized (
        select
            * exclude (seen, members),
            {{ sort_list('members') }} as sorted_values
        from versions
    )

    select
        points.fold_id,
        points.time_series_id,
        points.origin,
        points.valid_time,
        sorted.sorted_values
    from points
    left join sorted
        on
            points.series_number = sorted.series_number
            and points.valid_time = sorted.valid_time
            and points.availability_cutoff > sorted.last_arrival
            and points.availability_cutoff <= sorted.next_arrival
{%- endmacro %}
