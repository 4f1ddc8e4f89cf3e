{% macro make_hours(count) -%}
    to_microseconds(cast({{ count }} * 3600000000 as bigint))
{%- endmacro %}


{# Leads are whole microseconds, as counting hour boundaries would misclassify 5 h 59 min. #}
{% macro get_lead_microseconds(origin, valid_time) -%}
    ({{ get_epoch_microseconds(valid_time) }} - {{ get_epoch_microseconds(origin) }})
{%- endmacro %}


{% macro get_horizon_slice(lead) -%}
    case
        {%- set slices = get_definition('horizon_slices') %}
        {%- for name, from_hours in slices | dictsort(by='value', reverse=true) %}
        when {{ lead }} >= {{ from_hours * 3600000000 }} then '{{ name }}'
        {%- endfor %}
    end
{%- endmacro %}


{% macro get_lead_band(lead) -%}
    case
        when {{ lead }} <= 0 then null
        {%- for name, to_hours in get_definition('lead_bands') | dictsort(by='value') %}
        when {{ lead }} <= {{ to_hours * 3600000000 }} then '{{ name }}'
        {%- endfor %}
    end
{%- endmacro %}
