{% macro list_headline_bands() %}
    {{ return(
        get_definition('lead_bands').items() | selectattr(1, 'le', 240) | map('first') | list
    ) }}
{% endmacro %}


{# The condition on which sums by lead_band and population_mask join int_protocol_ #}
{% macro is_in_slice() -%}
    list_contains(lead_bands, lead_band)
    and {{ is_in_population('population_mask', 'required_mask') }}
    and population_mask & excluded_mask = 0
{%- endmacro %}
