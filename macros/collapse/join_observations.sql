{#
    Join each forecast to its observation, fold, thresholds and populations, and set its `outcome`:
    `scored`, or the reason that it is not. Skipped and faulty rows stay in, so the one pass counts
    them too.

    `forecasts` has one row per point: fold_id (as given), time_series_id, origin, valid_time,
    sorted_values, n_rows, n_missing, n_repeats, and fault (null, or the rule that the rows break).
    Its other columns pass through. `sorted_values` is empty in the result unless the point is
    scored, and `given_values` always holds the input.
#}
{% macro join_observations(forecasts) -%}
    with series as (
        select series.*, context.cold_start_until, context.switching_windows, latest.latest_time
        from {{ ref('int_series') }} as series
        inner join {{ ref('int_series_origin_context') }} as context using (time_series_id)
        left join {{ ref('int_latest_observations') }} as latest using (time_series_id)
        where {{ is_in_partition('series.series_number') }}
    ),

    observations as (
        select * from {{ ref('int_observations_flagged') }}
        where {{ is_in_partition('series_number') }}
    ),

    joined as (
        select
            forecasts.* except (fold_id),
            fold_windows.*,
            forecasts.fold_id as named_fold_id,
            {{ get_scoring_fold('forecasts.fold_id', 'origin', 'valid_time') }} as fold_id,
            {{ get_lead_microseconds('origin', 'valid_time') }} as lead_microseconds,
            observations.power as observed,
            observations.effective_capacity_mw,
            observations.is_reserved,
            faulty.time is not null as is_faulty,
            observations.population_mask | {{ get_origin_population_mask('origin', 'series') }}
                as population_mask,
            observations.nominal_seconds,
            observations.period_seconds,
            series.earliest_time,
            series.latest_time,
            series.protocol_threshold,
            series.direction_sign,
            series.firm_limit,
            {%- for percent in get_definition('threshold_percents') %}
            series.historical_p{{ percent }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ forecasts }} as forecasts
        left join series on forecasts.time_series_id = series.time_series_id
        left join observations
            on
                series.series_number = observations.series_number
                and forecasts.valid_time = observations.time
        left join {{ ref('int_excluded_observations') }} as faulty
            on series.series_number = faulty.series_number and forecasts.valid_time = faulty.time
        cross join {{ ref('int_fold_windows') }} as fold_windows
    ),

    with_outcomes as (
        select
            *,
            case
                when {{ is_stray_forecast('origin', 'valid_time') }} then 'stray_forecast'
                when lead_microseconds < 0 then 'negative_lead'
                when fault is not null then fault
                when {{ get_length('sorted_values') }} = 0 then 'no_value'
                when is_reserved and fold_id is distinct from 'live'
                    then if(reads_reserved, 'final_test', 'reserved')
                -- Which reserved times have an observation is reserved too.
                when
                    observed is null and fold_id is distinct from 'live'
                    and {{ get_reserved_window('valid_time') }} is not null
                    then 'reserved'
                when fold_id is null and {{ is_before_fold('named_fold_id', 'valid_time') }}
                    then 'training_forecast'
                when fold_id is null then 'outside_folds'
                when valid_time > latest_time then 'not_yet_due'
                when observed is null then if(is_faulty, 'faulty_observation', 'no_reading')
                else 'scored'
            end as outcome
        from joined
    )

    select
        * except (fold_id, sorted_values),
        case outcome
            when 'final_test' then {{ get_reserved_window('valid_time') }}
            -- A gate can be after the end of the fold whose run it uses.
            when 'at_gate' then named_fold_id
            else fold_id
        end as fold_id,
        case
            when
                outcome in ('scored', 'final_test', 'at_gate')
                and {{ partition_value('is_check_only') }} is not true
                then sorted_values
            else {{ make_list([]) }}
        end as sorted_values,
        case
            when {{ is_value_fault('outcome') }}
                then {{ get_extreme_value('with_outcomes.sorted_values') }}
        end as faulty_value,
        with_outcomes.sorted_values as given_values
    from with_outcomes
{%- endmacro %}


{#
    What join_observations() reads. Observations after a partition's last valid time leave it
    cached.
#}
{% macro get_observation_parents() %}
    {% set series = {'series_number': ['first_series_number', 'last_series_number']} %}
    {% set until = [none, 'last_valid_time'] %}
    {{ return({
        'int_fold_windows': {},
        'int_series': {'columns': list_scoring_columns(), 'scope': series},
        'int_series_origin_context': {
            'columns': ['time_series_id', 'cold_start_until', 'switching_windows'], 'scope': series
        },
        'int_latest_observations': {
            'columns': ['time_series_id', 'latest_time'],
            'scope': dict(series, first_due_time=until),
            'time_unit': 'microsecond',
        },
        'int_excluded_observations': {'scope': dict(series, time=until)},
        'int_observations_flagged': {
            'columns': [
                'time_series_id', 'series_number', 'time', 'power', 'effective_capacity_mw',
                'is_reserved', 'population_mask', 'nominal_seconds', 'period_seconds',
            ],
            'scope': dict(series, time=until),
        },
    }) }}
{% endmacro %}


{# The columns of int_series that a score can depend on. A new observation changes none of them. #}
{% macro list_scoring_columns() %}
    {% set columns = [
        'time_series_id', 'series_number', 'step_seconds', 'protocol_threshold', 'direction_sign',
        'firm_limit', 'earliest_time',
    ] %}
    {% for percent in get_definition('threshold_percents') %}
        {% do columns.append('historical_p' ~ percent) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
