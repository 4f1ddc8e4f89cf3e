{# A forecast's quantile at a whole percent, as the collapse of its form reads it. #}
{% macro get_forecast_quantile(values, percent) -%}
    case
        when levels is null then {{ linear_quantile(values, get_length(values), percent) }}
        else {{ quantile_at('levels', values, percent ~ ' / 100e0') }}
    end
{%- endmacro %}


{# The quantiles at the delivery levels, as a list. Those beyond the given levels are null. #}
{% macro list_delivery_quantiles(values) -%}
    {%- set quantile -%}
        case
            when
                levels is null
                or percent / 100e0
                    between {{ get_item('levels', 1) }} and {{ get_item('levels', -1) }}
                then {{ get_forecast_quantile(values, 'percent') }}
        end
    {%- endset -%}
    {{ map_list(make_list(get_definition('delivery_percents')), quantile, item='percent') }}
{%- endmacro %}
