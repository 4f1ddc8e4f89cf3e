{#
    A mart's whole schema in one scan: its key is unique and (but for `nullable`) never null, the
    columns of `accepted` hold only those values, and no number is NaN or infinite.
    One test in place of a dozen, since dbt's cost per node would outweigh a small build.
#}
{% test well_formed(model, key, nullable=[], accepted={}) %}
    {#- This takes a tenth of the time of asking the adapter. #}
    {% set columns = fetch_rows('select column_name, column_type from (describe ' ~ model ~ ')') %}
    {% set faults = {} %}
    {% for column in key if column not in nullable %}
        {% do faults.update({'null ' ~ column: column ~ ' is null'}) %}
    {% endfor -%}
    {% for column, values in accepted.items() %}
        {% set is_unknown = 'not list_contains(%s, %s)' % (quote_list(values), column) %}
        {% do faults.update({'unknown ' ~ column: is_unknown}) %}
    {% endfor -%}
    {% for column in columns if column.column_type == 'DOUBLE' %}
        {% set name = column.column_name %}
        {% do faults.update({name ~ ' is not finite': 'not isfinite("%s")' % name}) %}
    {% endfor -%}

    with counts as (
        select
            {% for fault, is_found in faults.items() %}
                count(case when {{ is_found }} then 1 end) as "{{ fault }}",
            {% endfor %}
            count(*) - (
                select count(*) from (select distinct {{ key | join(', ') }} from {{ model }})
            ) as "repeated key"
        from {{ model }}
    )

    select *
    from counts unpivot (n_rows for fault in (columns(*)))
    where n_rows > 0
{% endtest %}
