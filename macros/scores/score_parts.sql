{#
    The pinball losses at the two ends of a band add up to three parts (Bracher et al. 2021):
    its width times its lower level, how far it lies above the observation, and how far below.
    These give the first two for the mean pinball loss. The rest is under-prediction.
#}
{% macro compute_dispersion() -%}
    (
        {%- for band in list_bands() %}
        {%- set lower, upper = band.percents %}
        {{ '+ ' if not loop.first }}{{ lower / 100 }}e0 * (p{{ upper }} - p{{ lower }})
        {%- endfor %}
    ) / {{ get_definition('delivery_percents') | length }}
{%- endmacro %}


{# The median is a band with one end, so it counts half. #}
{% macro compute_overprediction() -%}
    (
        greatest(p50 - observed, 0) / 2
        {%- for band in list_bands() %}
            + greatest(p{{ band.percents[0] }} - observed, 0)
        {%- endfor %}
    ) / {{ get_definition('delivery_percents') | length }}
{%- endmacro %}
