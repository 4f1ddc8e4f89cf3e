{#- Cold-start months and load shifts appear only in their own slices. -#}
{% set separate = ['cold_start', 'load_shift'] %}
{% set slices = [('days_1_10', list_headline_bands(), [])] %}
{% for band in get_definition('lead_bands') %}
    {% do slices.append((band, [band], [])) %}
{% endfor %}
{% for population in get_definition('protocol_populations') + separate %}
    {% do slices.append((population, list_headline_bands(), [population])) %}
{% endfor %}
{% do slices.append(('cold_winter_nights', list_headline_bands(), ['cold_nights', 'winter'])) %}

select *
from (
    values
    {% for name, bands, populations in slices %}
            (
                '{{ name }}',
                {{ loop.index }},
                {{ quote_list(bands) }},
                '{{ populations[0] | default("all") }}',
                {{ get_population_mask(populations) }},
                {{ get_population_mask(separate | reject('eq', name)) }}
            ){{ ',' if not loop.last }}
    {% endfor %}
) as slices (slice, slice_order, lead_bands, population, required_mask, excluded_mask)
