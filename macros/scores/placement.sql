{#
    Where a member lies between those `half_span` ranks below and above it, from -1/2 to 1/2, over
    the standard deviation that this has for random draws. Theirs is Beta(half_span, half_span),
    whatever smooth distribution they come from. It is null where the three are equal.
#}
{% macro compute_gap_ratio(sorted_members, rank, half_span) -%}
    {%- set low = gridscore.get_item(sorted_members, rank ~ ' - ' ~ half_span) -%}
    {%- set high = gridscore.get_item(sorted_members, rank ~ ' + ' ~ half_span) -%}
    sqrt(8 * {{ half_span }} + 4) * (
        ({{ gridscore.get_item(sorted_members, rank) }} - {{ low }})
        / nullif({{ high }} - {{ low }}, 0) - 0.5e0
    )
{%- endmacro %}


{# The evidence that int_placed_experiments reads. #}
{% macro list_placement_scores() %}
    {{ return([
        define_score('has_fair_spread', 'cast(has_fair_spread as integer)'),
        define_score('has_gap_ratio', 'cast(wide_gap_ratio is not null as integer)'),
        define_score('wide_gap_ratio', 'wide_gap_ratio'),
        define_score('squared_wide_gap_ratio', 'wide_gap_ratio * wide_gap_ratio'),
        define_score('narrow_gap_excess', 'narrow_gap_ratio * narrow_gap_ratio - 1'),
    ]) }}
{% endmacro %}
