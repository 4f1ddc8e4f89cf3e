{# The keys of a group of a partition's rows, as join_observations() reads them. #}
{% macro get_point_keys() -%}
    {{ get_partition_key() }}
    cast({{ partition_value('given_fold_id') }} as string) as fold_id,
    cast(time_series_id as string) as time_series_id,
    {{ cast_to_utc('power_fcst_init_time') }} as origin,
    {{ cast_to_utc('valid_time') }} as valid_time
{%- endmacro %}
