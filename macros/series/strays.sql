{#
    Whether a forecast is dated implausibly far from its series' observations, as one with an unset
    or mistyped time is. It reads `earliest_time` and `latest_time`.

    Its valid time may follow them, and its origin precede them, by a lead of up to five years. For
    a range of forecasts, pass the first times and then the last.
#}
{% macro is_stray_forecast(origin, valid_time, last_origin=none, last_valid_time=none) -%}
    coalesce(
        {{ origin }} < earliest_time - interval 1830 day
        or {{ valid_time }} < earliest_time - interval 366 day
        or {{ last_origin or origin }} > latest_time + interval 366 day
        or {{ last_valid_time or valid_time }} > latest_time + interval 1830 day,
        false
    )
{%- endmacro %}
