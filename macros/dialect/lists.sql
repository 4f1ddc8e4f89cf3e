{# The list primitives under the score macros. The default is DuckDB, and spark/ has Spark's. #}


{# A list ascending, as doubles, without its nulls and NaNs. #}
{% macro sort_list(values) -%}
    {{ adapter.dispatch('sort_list', 'gridscore')(values) }}
{%- endmacro %}

{#
    The plugin's numpy sort. Floats stay floats until sorted, as that halves the work.
    A project that has gridscore as a package has no plugin, and uses DuckDB's slower sort.
#}
{% macro default__sort_list(values) -%}
    {%- if project_name == 'gridscore' -%}
    case
        when typeof({{ values }}) = 'FLOAT[]' then sort_floats(cast({{ values }} as float[]))
        else sort_doubles(cast({{ values }} as double[]))
    end
    {%- else -%}
    list_sort(list_filter(cast({{ values }} as double[]), lambda item: not isnan(item)))
    {%- endif -%}
{%- endmacro %}


{# The item at a 1-based index, or null. The index -1 gives the last item. #}
{% macro get_item(values, position) -%}
    {{ adapter.dispatch('get_item', 'gridscore')(values, position) }}
{%- endmacro %}

{% macro default__get_item(values, position) -%}
    {{ values }}[{{ position }}]
{%- endmacro %}


{# The list where `condition` holds, and otherwise null. #}
{% macro keep_list_if(condition, values) -%}
    {{ adapter.dispatch('keep_list_if', 'gridscore')(condition, values) }}
{%- endmacro %}

{# Not a CASE: that leaves nulls among the lists' items, which list_dot_product rejects. #}
{% macro default__keep_list_if(condition, values) -%}
    list_slice({{ values }}, case when {{ condition }} then 1 end, -1)
{%- endmacro %}


{# A list of `expression`, which calls each value `item`. #}
{% macro map_list(values, expression, item='item') -%}
    {{ adapter.dispatch('map_list', 'gridscore')(values, expression, item) }}
{%- endmacro %}

{% macro default__map_list(values, expression, item) -%}
    list_transform({{ values }}, lambda {{ item }}: {{ expression }})
{%- endmacro %}


{# The values that meet `condition`, which calls each one `item`. #}
{% macro filter_list(values, condition) -%}
    {{ adapter.dispatch('filter_list', 'gridscore')(values, condition) }}
{%- endmacro %}

{% macro default__filter_list(values, condition) -%}
    list_filter({{ values }}, lambda item: {{ condition }})
{%- endmacro %}

{% macro count_items(values, condition) -%}
    {{ gridscore.get_length(gridscore.filter_list(values, condition)) }}
{%- endmacro %}


{# How many of a sorted list's values are below `bound`. #}
{% macro count_below(sorted_values, bound) -%}
    {{ adapter.dispatch('count_below', 'gridscore')(sorted_values, bound) }}
{%- endmacro %}

{# A six-step binary search covers up to 63 values, three times faster than a linear scan. #}
{% macro default__count_below(sorted_values, bound) -%}
    case
        when len({{ sorted_values }}) < 64 then list_reduce(
            [32, 16, 8, 4, 2, 1],
            lambda prefix_length, step: case
                when {{ sorted_values }}[prefix_length + step] < {{ bound }}
                    then prefix_length + step
                else prefix_length
            end,
            0
        )
        else {{ gridscore.count_items(sorted_values, 'item < ' ~ bound) }}
    end
{%- endmacro %}


{% macro count_not_above(sorted_values, bound) -%}
    {{ adapter.dispatch('count_not_above', 'gridscore')(sorted_values, bound) }}
{%- endmacro %}

{% macro default__count_not_above(sorted_values, bound) -%}
    {{ gridscore.count_below(sorted_values, "nextafter(" ~ bound ~ ", 'inf'::double)") }}
{%- endmacro %}


{% macro compute_dot_product(left, right) -%}
    {{ adapter.dispatch('compute_dot_product', 'gridscore')(left, right) }}
{%- endmacro %}

{% macro default__compute_dot_product(left, right) -%}
    list_dot_product({{ left }}, {{ right }})
{%- endmacro %}


{# The sum of each value times `weight`, in which {rank} is its position and {size} the list's. #}
{% macro sum_weighted(values, size, weight='1') -%}
    {{ adapter.dispatch('sum_weighted', 'gridscore')(values, size, weight) }}
{%- endmacro %}

{# Weights cost ten times the sum, so those of the expected size and small sizes are constants. #}
{% macro default__sum_weighted(values, size, weight) -%}
    {%- set expected_size = gridscore.get_expected_size() -%}
    {%- set table = gridscore.map_list(
        'range(1, 17)', gridscore.make_rank_weights('m', weight), 'm'
    ) -%}
    case
        {%- for condition, weights in [
            (size ~ ' = ' ~ expected_size, gridscore.make_rank_weights(expected_size, weight)),
            (size ~ ' between 1 and 16', gridscore.get_item(table, size)),
            ('true', gridscore.make_rank_weights(size, weight)),
        ] %}
        when {{ condition }} then {{ gridscore.compute_dot_product(values, weights) }}
        {%- endfor %}
    end
{%- endmacro %}

{% macro make_rank_weights(size, weight) -%}
    {%- set of_item = weight | replace('{rank}', 'item') | replace('{size}', size) -%}
    {{ gridscore.map_list('range(1, ' ~ size ~ ' + 1)', 'cast(' ~ of_item ~ ' as double)') }}
{%- endmacro %}


{#
    `expression`, in which {size} is a list's size. At the partition's expected size, terms that
    depend only on the size, such as indices, are constant-folded, which is several times faster.
#}
{% macro specialise_size(size, expression) -%}
    {{ adapter.dispatch('specialise_size', 'gridscore')(size, expression) }}
{%- endmacro %}

{% macro default__specialise_size(size, expression) -%}
    {%- set expected_size = gridscore.get_expected_size() -%}
    case
        when {{ size }} = {{ expected_size }}
            then {{ expression | replace('{size}', expected_size) }}
        else {{ expression | replace('{size}', size) }}
    end
{%- endmacro %}

{% macro get_expected_size() -%}
    coalesce(getvariable('expected_size'), 1)
{%- endmacro %}
