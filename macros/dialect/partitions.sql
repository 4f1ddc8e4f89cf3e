{# A column of the manifest row of the partition that is being built. #}
{% macro partition_value(name) -%}
    {{ adapter.dispatch('partition_value', 'gridscore')(name) }}
{%- endmacro %}

{% macro default__partition_value(name) -%}
    getvariable('{{ name }}')
{%- endmacro %}


{#
    The start of a list of columns, where rows are grouped. DuckDB runs one partition at a time and
    needs nothing. Spark runs many in one query, so each row carries its partition's number.
#}
{% macro get_partition_key() -%}
    {{ adapter.dispatch('get_partition_key', 'gridscore')() }}
{%- endmacro %}

{% macro default__get_partition_key() %}{% endmacro %}


{# Whether a series lies in the partition's batch. Only Spark's parents hold other series. #}
{% macro is_in_partition(series_number) -%}
    {{ adapter.dispatch('is_in_partition', 'gridscore')(series_number) }}
{%- endmacro %}

{% macro default__is_in_partition(series_number) -%}
    true
{%- endmacro %}


{# The number of distinct members in a group. Ids under 64 are counted in a 64-bit mask. #}
{% macro count_distinct_members(member) -%}
    {{ adapter.dispatch('count_distinct_members', 'gridscore')(member) }}
{%- endmacro %}

{% macro default__count_distinct_members(member) -%}
    case
        when {{ partition_value('has_small_member_ids') }}
            then bit_count(bit_or(cast(1 as ubigint) << cast({{ member }} as ubigint)))
        else list_unique(list({{ member }}))
    end
{%- endmacro %}


{# The forecast rows of the partition that is being built. Unit tests override this. #}
{% macro get_partition_rows() -%}
    partition_rows
{%- endmacro %}


{# Its points whose rows are contiguous, as read by gridscore.kernels.member_runs. #}
{% macro get_partition_runs() -%}
    {{ 'partition_runs' if target.type == 'duckdb' }}
{%- endmacro %}


{# A time with or without a zone, as plain UTC. A cast would consult the calendar for each row. #}
{% macro cast_to_utc(time) -%}
    {{ adapter.dispatch('cast_to_utc', 'gridscore')(time) }}
{%- endmacro %}

{% macro default__cast_to_utc(time) -%}
    make_timestamp(epoch_us({{ time }}))
{%- endmacro %}
