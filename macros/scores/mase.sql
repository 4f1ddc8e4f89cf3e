{#
    The mean absolute scaled error (Hyndman and Koehler 2006): the MAE over that of the seasonal
    naive forecast in the fold's training window. A scale within rounding error of 0 gives null.
#}
{% macro compute_mase() -%}
    case
        when seasonal_naive_error > 1e-9 * mean_magnitude then absolute_error / seasonal_naive_error
    end
{%- endmacro %}


{% macro get_mase_status() -%}
    case
        when seasonal_naive_error is null then 'no_history'
        when {{ compute_mase() }} is null then 'zero_scale'
        else 'ok'
    end
{%- endmacro %}
