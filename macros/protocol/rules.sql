{# The rows of a seed that belong to the protocol's current version. #}
{% macro select_current_rules(seed) -%}
    (select * from {{ seed }} where protocol_version = '{{ get_definition('protocol_version') }}')
{%- endmacro %}


{# The label that every number of a group carries. #}
{% macro get_group_caveat(series_group) -%}
    case
        when starts_with({{ series_group }}, 'mva_only') then 'reactive power assumed zero'
        when starts_with({{ series_group }}, 'short_history') then 'report only'
    end
{%- endmacro %}


{# Round to 10 decimals, so that the order of summation never decides a condition. #}
{% macro round_difference(value) -%}
    round({{ value }}, 10) + 0e0
{%- endmacro %}


{# The groups that decide an adoption, with or without their exceptions. #}
{% macro is_deciding_group(series_group) -%}
    not starts_with({{ series_group }}, 'short_history')
{%- endmacro %}


{# One check of seeds/protocol_checks.csv. A null value is unchecked, and true counts as 1. #}
{% macro make_check(check_name, measured, bound=1) -%}
    struct_pack(
        check_name := '{{ check_name }}',
        measured := cast({{ measured }} as double),
        bound := cast({{ bound }} as double)
    )
{%- endmacro %}


{% macro select_tolerance(protected) -%}
    (
        select tolerance from {{ select_current_rules(ref('protocol_tolerances')) }}
        where protects = '{{ protected }}'
    )
{%- endmacro %}


{# Whether a row of scores or differences is the CRPS of days 1 to 10. #}
{% macro is_protocol_headline() -%}
    (slice = 'days_1_10' and metric_name = 'quantile_crps')
{%- endmacro %}


{# What identifies a row of contrast_differences. #}
{% macro get_difference_keys() -%}
    contrast_name, role, arm_name, other_name, period, scope, series_group, time_series_id,
    slice, metric_name
{%- endmacro %}
