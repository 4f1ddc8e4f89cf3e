{# Spark's implementations of ../lists.sql and ../quantile_lists.sql. #}

{% macro spark__sort_list(values) -%}
    sort_array(filter({{ gridscore.cast_to_doubles(values) }}, item -> item <= double('inf')))
{%- endmacro %}


{# get() counts from 0, and gives null outside the list where element_at() would raise. #}
{% macro spark__get_item(values, position) -%}
    {%- if position == -1 -%}
        try_element_at({{ values }}, -1)
    {%- else -%}
        get({{ values }}, int({{ position }} - 1))
    {%- endif -%}
{%- endmacro %}


{% macro spark__keep_list_if(condition, values) -%}
    case when {{ condition }} then {{ values }} end
{%- endmacro %}


{% macro spark__map_list(values, expression, item) -%}
    transform({{ values }}, {{ item }} -> {{ expression }})
{%- endmacro %}


{% macro spark__filter_list(values, condition) -%}
    filter({{ values }}, item -> {{ condition }})
{%- endmacro %}


{% macro spark__count_below(sorted_values, bound) -%}
    {{ gridscore.count_items(sorted_values, 'item < ' ~ bound) }}
{%- endmacro %}


{% macro spark__count_not_above(sorted_values, bound) -%}
    {{ gridscore.count_items(sorted_values, 'item <= ' ~ bound) }}
{%- endmacro %}


{% macro spark__sum_items(values, expression) -%}
    aggregate({{ values }}, 0e0, (total, item) -> total + ({{ expression }}))
{%- endmacro %}


{% macro spark__compute_dot_product(left, right) -%}
    {%- if left == right -%}
        {{ gridscore.sum_items(left, 'item * item') }}
    {%- else -%}
        {{ gridscore.sum_items('zip_with(%s, %s, (x, y) -> x * y)' % (left, right), 'item') }}
    {%- endif -%}
{%- endmacro %}


{% macro spark__sum_weighted(values, size, weight) -%}
    {%- set of_item = weight | replace('{rank}', '(item_index + 1)') | replace('{size}', size) -%}
    {%- if '{rank}' in weight -%}
        {%- set terms = 'transform(%s, (item, item_index) -> item * (%s))' % (values, of_item) -%}
        {{ gridscore.sum_items(terms, 'item') }}
    {%- else -%}
        {{ gridscore.sum_items(values, 'item * (' ~ of_item ~ ')') }}
    {%- endif -%}
{%- endmacro %}


{% macro spark__specialise_size(size, expression) -%}
    {{ expression | replace('{size}', size) }}
{%- endmacro %}


{# This and pool_quantiles are the Python functions that DuckDB calls. #}
{% macro spark__collect_by_level(level, value) -%}
    order_by_level(collect_list(struct({{ level }} as level, {{ value }} as quantile)))
{%- endmacro %}


{% macro spark__pool_quantiles(levels, values, output_levels, condition) -%}
    pool_quantiles(
        collect_list(struct({{ levels }} as levels, {{ values }} as quantiles))
        filter (where {{ condition }}),
        {{ output_levels }}
    )
{%- endmacro %}


{% macro spark__find_item(values, value) -%}
    nullif(array_position({{ values }}, {{ value }}), 0)
{%- endmacro %}


{% macro spark__zip_lists(lists) -%}
    cast(arrays_zip({{ lists.values() | join(', ') }})
        as array<struct<{{ lists | join(': double, ') }}: double>>)
{%- endmacro %}


{% macro spark__sum_slice(values, first, last) -%}
    {%- set end = gridscore.get_length(values) if last == -1 else last -%}
    {%- set items -%}
        slice({{ values }}, int({{ first }}), int(greatest({{ end }} - ({{ first }}) + 1, 0)))
    {%- endset -%}
    coalesce({{ gridscore.sum_items(items, 'item') }}, 0)
{%- endmacro %}


{% macro spark__sum_ranked_items(values, expression) -%}
    {%- set term = expression | replace('item_rank', '(item_index + 1)') -%}
    {{ gridscore.sum_items(gridscore.map_list(values, term, '(item, item_index)'), 'item') }}
{%- endmacro %}
