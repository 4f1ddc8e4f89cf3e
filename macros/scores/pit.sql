{#
    The probability integral transform (PIT) of an observation is the share of the forecast below
    it. Members and quantiles only bracket it, so it is kept as two ends and counted as spread
    evenly between them (Czado, Gneiting and Held 2009). That shares ties, and a calibrated forecast
    of any size is then exactly uniform.
#}

{#
    How many sorted values are at or below an observation, given how many are below. Ties are rare.
#}
{% macro count_up_to(sorted_values, observed, n_below) -%}
    case
        when {{ gridscore.get_item(sorted_values, n_below ~ ' + 1') }} = {{ observed }}
            then {{ gridscore.count_items(sorted_values, 'item <= ' ~ observed) }}
        else {{ n_below }}
    end
{%- endmacro %}


{# On average, this share of the distribution lies below the member at a rank. #}
{% macro get_rank_level(rank, n_members) -%}
    ({{ rank }}) / ({{ n_members }} + 1)
{%- endmacro %}


{# Members that are equiprobable quantiles, not draws, sit at (rank - 0.5) / m instead. #}
{% macro get_member_level(level_as_draw, n_members, are_quantiles) -%}
    case
        when {{ are_quantiles }} and {{ n_members }} is not null
            then {{ gridscore.clamp(
                '(' ~ level_as_draw ~ ' * (' ~ n_members ~ ' + 1) - 0.5) / ' ~ n_members, 0, 1
            ) }}
        else {{ level_as_draw }}
    end
{%- endmacro %}


{# The share of a point's PIT that lies at or below a level. #}
{% macro get_pit_share_below(level, pit_low, pit_high) -%}
    {%- set share -%}
        ({{ level }} - {{ pit_low }}) / ({{ pit_high }} - {{ pit_low }})
    {%- endset -%}
    {{ gridscore.clamp(share, 0, 1) }}
{%- endmacro %}
