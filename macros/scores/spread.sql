{# Testing the ends keeps equal members at a spread of exactly 0, which rounding would not. #}
{% macro has_no_spread(sorted_members, size) -%}
    {{ gridscore.get_item(sorted_members, 1) }} = {{ gridscore.get_item(sorted_members, size) }}
{%- endmacro %}


{#
    The members' sample variance times (m + 1) / m, which for a calibrated ensemble equals the
    expected squared error of their mean (Fortin et al. 2014). It is taken about the observation,
    not about zero, so large values do not cancel.
#}
{% macro compute_fortin_variance(squared_error_sum, mean_error, size) -%}
    greatest(0, {{ squared_error_sum }} - {{ size }} * {{ mean_error }} * {{ mean_error }})
    / ({{ size }} - 1) * ({{ size }} + 1) / {{ size }}
{%- endmacro %}


{# RMS spread over RMSE: 0 with no spread, and null with spread but no error. #}
{% macro compute_spread_skill_ratio(mean_variance, mean_squared_error) -%}
    {#- An error a trillion times smaller than the spread is rounding, not error. -#}
    case
        when {{ mean_variance }} = 0 then 0
        when {{ mean_squared_error }} > 1e-24 * {{ mean_variance }}
            then sqrt({{ mean_variance }} / {{ mean_squared_error }})
    end
{%- endmacro %}
