{#
    Spark's implementations of ../partitions.sql. One query scores a whole job of partitions: the
    variable `job` holds each column of their manifest as a list, and a row's `partition_number` is
    its index.
#}

{# A value that they all share is a constant, so Spark plans only the branches that they take. #}
{% macro spark__partition_value(name) -%}
    get(session.job.{{ name }}, if(array_size(session.job.{{ name }}) = 1, 0, partition_number))
{%- endmacro %}


{% macro spark__get_partition_key() -%}
    partition_number,
{%- endmacro %}


{% macro spark__is_in_partition(series_number) -%}
    {{ series_number }} between array_min(session.job.first_series_number)
        and array_max(session.job.last_series_number)
{%- endmacro %}


{% macro spark__count_distinct_members(member) -%}
    {%- set is_small = member ~ ' between 0 and 63' -%}
    bit_count(bit_or(if({{ is_small }}, shiftleft(1L, int({{ member }})), 0L)))
    + array_size(collect_set(if({{ is_small }}, null, {{ member }})))
{%- endmacro %}


{# The reader has made every time plain UTC already. #}
{% macro spark__cast_to_utc(time) -%}
    {{ time }}
{%- endmacro %}
