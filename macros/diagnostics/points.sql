{# Points are grouped by one number, which is faster than by text. #}
{% macro get_group_key() -%}
    hash(row(fold_id, time_series_id, horizon_slice, n_members, lowest_level, highest_level))
{%- endmacro %}


{# An end of a point's PIT as a level of the true distribution, whatever kind its members are. #}
{% macro get_true_level(level) -%}
    {{ get_member_level(level, 'n_members', partition_value('has_quantile_members')) }}
{%- endmacro %}
