{# The bits of the populations that depend on a forecast's origin. #}
{% macro get_origin_population_mask(origin, context) -%}
    {{ compute_population_mask(get_origin_predicates(origin, context)) }}
{%- endmacro %}


{# One integer with the bit of each predicate that holds. #}
{% macro compute_population_mask(predicates) -%}
    {%- set bits = get_population_bits() -%}
    cast(
        {%- for population, predicate in predicates.items() %}
        case when {{ predicate }} then {{ bits[population] }} else 0 end{{ ' +' if not loop.last }}
        {%- endfor %}
    as bigint)
{%- endmacro %}


{% macro get_population_mask(populations) %}
    {{ return(get_population_bits().items() | selectattr(0, 'in', populations | list) | sum(1)) }}
{% endmacro %}


{# Each population's bit. `all` needs none, as every mask holds 0. #}
{% macro get_population_bits() %}
    {% set bits = {'all': 0} %}
    {% for population in get_observation_predicates() | list + get_origin_predicates() | list %}
        {% do bits.update({population: 2 ** loop.index0}) %}
    {% endfor %}
    {{ return(bits) }}
{% endmacro %}
