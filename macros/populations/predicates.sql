{#
    A population is a row of seeds/population_definitions.csv and a predicate here.
    These are evaluated once for each observation, on the columns that int_observations_flagged
    gathers. Null counts as false.
#}
{% macro get_observation_predicates() %}
    {% set is_winter = 'local_month in (12, 1, 2)' %}
    {% set is_dark = 'sun_elevation_degrees < -5' %}
    {% set is_sunny = 'is_daylight and clear_sky_wm2 > 0 and ghi_wm2 >= 0.9 * clear_sky_wm2' %}
    {{ return({
        'night': 'hour(local_time) between 0 and 5',
        'morning': 'hour(local_time) between 6 and 10',
        'midday': 'hour(local_time) between 11 and 15',
        'evening': 'hour(local_time) between 16 and 23',
        'economy_7': "local_time between time '00:30' and time '03:00'",
        'winter': is_winter,
        'christmas': 'days_from_christmas between -1 and 7',
        'bank_holidays': 'is_bank_holiday',
        'tricky_days': 'is_tricky_day',
        'winter_nights': is_dark ~ ' and ' ~ is_winter,
        'cold_nights': is_dark ~ ' and temperature_c <= 3',
        'sunny': is_sunny,
        'sunny_april_to_june': is_sunny ~ ' and local_month between 4 and 6',
        'sunny_unit_shape': 'is_daylight and pv_unit_shape >= top_third_unit_shape',
        'switching_events': 'is_in_switching',
        'load_shift': 'is_in_load_shift',
        'after_load_shift': 'is_after_load_shift',
        'peak_events': is_beyond('power', 'peak_threshold', 'direction_sign'),
        'hard_examples': 'is_in_hard_example',
    }) }}
{% endmacro %}


{#
    These are evaluated for every point of every experiment, so int_series_origin_context
    (`context`) precomputes the terms that depend only on the series.
#}
{% macro get_origin_predicates(origin='origin', context='context') %}
    {% set holds_origin = 'item.opens < ' ~ origin ~ ' and ' ~ origin ~ ' < item.closes' %}
    {{ return({
        'cold_start': origin ~ ' < ' ~ context ~ '.cold_start_until',
        'switching_in_inputs': count_items(context ~ '.switching_windows', holds_origin) ~ ' > 0',
    }) }}
{% endmacro %}
