{#
    What a perfectly calibrated ensemble of m members scores. The k-th smallest member has on
    average k / (m + 1) of the distribution below it, and the linear quantile at a level sits at
    k = 1 + (m - 1) * level. The forms are exact for uniform draws and close for other shapes.
    With a null m (a quantile forecast) they give the nominal rate.
#}

{# The share of observations inside the band between two levels. #}
{% macro picp_reference(n_members, lower_level, upper_level) -%}
    (
        (cast({{ upper_level }} as double) - cast({{ lower_level }} as double))
        * coalesce((cast({{ n_members }} as double) - 1) / (({{ n_members }}) + 1), 1)
    )
{%- endmacro %}


{# The share of observations above the quantile at a level. #}
{% macro exceedance_reference(n_members, level) -%}
    (
        1 - coalesce(
            (1 + (({{ n_members }}) - 1) * cast({{ level }} as double)) / (({{ n_members }}) + 1),
            cast({{ level }} as double)
        )
    )
{%- endmacro %}


{#
    1 where the observation equals the whole forecast, as solar power does at night. It then lies
    inside every band and above no quantile, whatever the forecast's form or size.
#}
{% macro is_tied(variance, median_error) -%}
    case when {{ variance }} = 0 and {{ median_error }} = 0 then 1 else 0 end
{%- endmacro %}
