{# Scores of a yes-or-no warning. Each is null where it is undefined. #}

{#
    The symmetric extremal dependence index (Ferro and Stephenson 2011): 0 for chance and 1 for
    perfect. Unlike most such scores it does not shrink to 0 as the event gets rarer.
#}
{% macro compute_sedi(hit_rate, false_alarm_rate) -%}
    {%- set hit, false_alarm = hit_rate, false_alarm_rate -%}
    case
        when {{ hit }} > 0 and {{ hit }} < 1 and {{ false_alarm }} > 0 and {{ false_alarm }} < 1
            then (
                ln({{ false_alarm }}) - ln({{ hit }})
                - ln(1 - {{ false_alarm }}) + ln(1 - {{ hit }})
            ) / (
                ln({{ false_alarm }}) + ln({{ hit }})
                + ln(1 - {{ false_alarm }}) + ln(1 - {{ hit }})
            )
    end
{%- endmacro %}


{#
    Relative economic value (Richardson 2000). Acting costs `ratio` and a missed event costs 1.
    It is the saving on the better of always and never acting, over that of a perfect forecast.
#}
{% macro compute_cost_loss_value(ratio, n_warnings, n_hits, n_events, n_points) -%}
    {%- set without_forecast = 'least(' ~ ratio ~ ' * ' ~ n_points ~ ', ' ~ n_events ~ ')' -%}
    ({{ without_forecast }} - ({{ ratio }} * {{ n_warnings }} + {{ n_events }} - {{ n_hits }}))
    / nullif({{ without_forecast }} - {{ ratio }} * {{ n_events }}, 0)
{%- endmacro %}


{# The summed Brier score of points that were all given one probability. #}
{% macro sum_brier_scores(probability, n_events, n_points) -%}
    ({{ n_events }} * {{ gridscore.brier_score(probability, 'true') }}
    + ({{ n_points }} - {{ n_events }}) * {{ gridscore.brier_score(probability, 'false') }})
{%- endmacro %}


{#
    The fractions skill score (Roberts and Lean 2008) is 1 - sum (f - o)^2 / sum (f^2 + o^2), where
    f and o are the forecast and observed events in a window. That is 2 sum f o / sum (f^2 + o^2).
#}
{% macro compute_fss(product_sum, forecast_square_sum, observed_square_sum) -%}
    2 * {{ product_sum }} / nullif({{ forecast_square_sum }} + {{ observed_square_sum }}, 0)
{%- endmacro %}
