{% set means = [
    'normalised_mean_pinball', 'normalised_dispersion', 'normalised_overprediction', 'variance'
] %}
{% set sums = {'n_points': 'sum'} %}
{% for name in means + list_bands() | map(attribute='name') | list %}
    {% do sums.update({'sum_' ~ name: 'sum', 'n_' ~ name: 'sum'}) %}
{% endfor %}

with totals as (
    select
        totals.*,
    {% for band in list_bands() %}
        {{ divide_by_capacity('sum_width_' ~ band.name) }} as sum_{{ band.name }},
        case when effective_capacity_mw > 0 then n_width_{{ band.name }} end
            as n_{{ band.name }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('int_series_totals') }} as totals
    inner join {{ ref('int_series') }} using (time_series_id)
)

select * from ({{ sum_by_board('totals', sums) }})
