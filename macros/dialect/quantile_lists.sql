{# The list primitives that quantile forecasts need besides those of lists.sql. #}


{#
    An aggregate function: a struct of `levels`, ascending, and their `quantiles`, both without the
    missing values and exact repeats, and the counts of order_by_level() in
    kernels/quantile_functions.py.
#}
{% macro collect_by_level(level, value) -%}
    {{ adapter.dispatch('collect_by_level', 'gridscore')(level, value) }}
{%- endmacro %}

{% macro default__collect_by_level(level, value) -%}
    order_by_level(list(struct_pack(level := {{ level }}, quantile := cast({{ value }} as double))))
{%- endmacro %}


{#
    An aggregate function: the quantiles at `output_levels` of the equal mixture of the rows that
    meet `condition`, or null if none does.
#}
{% macro pool_quantiles(levels, values, output_levels, condition) -%}
    {{ adapter.dispatch('pool_quantiles', 'gridscore')(levels, values, output_levels, condition) }}
{%- endmacro %}

{% macro default__pool_quantiles(levels, values, output_levels, condition) -%}
    pool_quantiles(
        list(struct_pack(levels := {{ levels }}, quantiles := {{ values }}))
        filter (where {{ condition }}),
        {{ output_levels }}
    )
{%- endmacro %}


{# The index of the first item equal to a value, or null. #}
{% macro find_item(values, value) -%}
    {{ adapter.dispatch('find_item', 'gridscore')(values, value) }}
{%- endmacro %}

{% macro default__find_item(values, value) -%}
    list_position({{ values }}, {{ value }})
{%- endmacro %}


{# Lists of doubles, given by field name, as one list of structs. #}
{% macro zip_lists(lists) -%}
    {{ adapter.dispatch('zip_lists', 'gridscore')(lists) }}
{%- endmacro %}

{% macro default__zip_lists(lists) -%}
    cast(list_zip({{ lists.values() | join(', ') }})
        as struct({{ lists | join(' double, ') }} double)[])
{%- endmacro %}


{# The sum of the items from index `first` to `last` inclusive, or 0 if there are none. #}
{% macro sum_slice(values, first=1, last=-1) -%}
    {{ adapter.dispatch('sum_slice', 'gridscore')(values, first, last) }}
{%- endmacro %}

{% macro default__sum_slice(values, first, last) -%}
    coalesce(list_sum(list_slice({{ values }}, {{ first }}, {{ last }})), 0)
{%- endmacro %}


{# The sum of `expression`, which calls each value `item`. #}
{% macro sum_items(values, expression) -%}
    {{ adapter.dispatch('sum_items', 'gridscore')(values, expression) }}
{%- endmacro %}

{% macro default__sum_items(values, expression) -%}
    list_sum({{ gridscore.map_list(values, expression) }})
{%- endmacro %}


{% macro average_list(values) -%}
    ({{ gridscore.sum_items(values, 'item') }} / {{ gridscore.get_length(values) }})
{%- endmacro %}


{# The sum of `expression`, which calls each value `item` and its position from 1 `item_rank`. #}
{% macro sum_ranked_items(values, expression) -%}
    {{ adapter.dispatch('sum_ranked_items', 'gridscore')(values, expression) }}
{%- endmacro %}

{% macro default__sum_ranked_items(values, expression) -%}
    list_sum({{ gridscore.map_list(values, expression, 'item, item_rank') }})
{%- endmacro %}
