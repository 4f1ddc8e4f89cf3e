{#
    A baseline's forecasts. `select_members` is a macro that reads the CTE `baseline_points` and
    gives each row's fold_id, time_series_id, origin and valid_time with its `sorted_values`, which
    are null where it has no history. It may read the models of get_baseline_parents().
#}
{% macro produce_baseline(select_members, points) -%}
    with baseline_points as (
        select points.*, series_number, coalesce(nominal_seconds, step_seconds) as step_seconds
        from (
            {%- if points %}
            select distinct fold_id, time_series_id, origin, valid_time, nominal_seconds
            from {{ ref(points) }}
            left join (select *, time as valid_time from {{ ref('int_observations_flagged') }})
                using (time_series_id, valid_time)
            {%- else %}
            {{ select_batch_points() }}
            {%- endif %}
        ) as points
        inner join {{ ref('int_series') }} using (time_series_id)
    )

    select
        * replace (coalesce(sorted_values, []) as sorted_values),
        cast(null as double[]) as levels,
        coalesce(len(sorted_values), 0) as n_rows,
        0 as n_missing,
        0 as n_repeats,
        0 as n_crossing,
        -- These only set the level that it procures at, and stay out of every score.
        case when valid_time <= {{ partition_value('train_end') }} then 'training_forecast' end
            as fault
    from ({{ select_members() }})
    where fault is null or len(sorted_values) > 0
{%- endmacro %}


{% macro get_baseline_parents() %}
    {{ return(dict(
        get_observation_parents(),
        int_fold_training=get_fold_training_parent(),
        int_calendar_periods={'scope': {'time': [none, 'last_valid_time']}},
        int_holiday_analogue_days={},
        stg_settings={'columns': ['publication_lag_hours']}
    )) }}
{% endmacro %}

{% macro get_fold_training_parent() %}
    {{ return({
        'columns': ['fold_id', 'train_start', 'train_end'], 'scope': {'fold_id': 'given_fold_id'}
    }) }}
{% endmacro %}

{% macro get_batch_parent() %}
    {{ return({
        'columns': [
            'fold_id', 'time_series_id', 'origin', 'valid_time', 'nominal_seconds', 'is_run_point',
            'is_at_gate',
        ],
        'scope': dict(kwargs, batch_id='batch_id'),
    }) }}
{% endmacro %}


{#
    To fit the level that it procures at, a baseline also forecasts the last year's training
    observations beyond the limit, each from the last midnight with enough lead.
#}
{% macro select_batch_points() -%}
    select fold_id, time_series_id, origin, valid_time, nominal_seconds
    from {{ ref('int_baseline_points') }}
    union all
    select
        training.fold_id,
        observations.time_series_id,
        date_trunc(
            'day', observations.time - {{ make_hours(get_definition('costs').min_training_lead_hours) }}
        ) as origin,
        observations.time as valid_time,
        observations.nominal_seconds
    from {{ ref('int_observations_flagged') }} as observations
    inner join {{ ref('int_fold_training') }} as training
        on {{ is_training_observation('observations', 'training') }}
    inner join {{ ref('int_series') }} using (series_number)
    where
        observations.time_series_id in (select time_series_id from {{ ref('int_baseline_points') }})
        and observations.time > training.train_end - interval 12 month
        and {{ is_beyond('observations.power', get_priced_limit(), 'direction_sign') }}
{%- endmacro %}
