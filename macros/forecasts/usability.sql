{# Only observations strictly before this time are available at `origin`. #}
{% macro get_availability_cutoff(origin) -%}
    ({{ origin }} - {{ make_hours(select_setting('publication_lag_hours')) }})
{%- endmacro %}


{# Whether a fit may use `observation`. `training` is its fold's row of int_fold_training. #}
{% macro is_training_observation(observation, training) -%}
    (
        not {{ observation }}.is_reserved
        and {{ observation }}.time between {{ training }}.train_start and {{ training }}.train_end
    )
{%- endmacro %}


{#
    Whether this partition's baseline may use an observation as a lag. In a final test, it may use
    the reserved window's earlier observations, as the champion did.
#}
{% macro is_available_to_baselines() -%}
    (
        not is_reserved
        or (
            select reads_reserved and {{ count_items(
                'reserved_windows', 'item.fold_id = ' ~ partition_value('given_fold_id')
            ) }} > 0
            from {{ ref('int_fold_windows') }}
        )
    )
{%- endmacro %}


{# The earliest origin that can use the weather run that starts at `init_time`. #}
{% macro add_weather_lag(init_time) -%}
    ({{ init_time }} + {{ make_hours(select_setting('weather_lag_hours')) }})
{%- endmacro %}
