{% set sums = {
    'n_points': 'sum', 'n_untied': 'sum', 'lowest_level': 'min', 'highest_level': 'max'
} %}
{% for percent in get_definition('delivery_percents') %}
    {% do sums.update({'below_p' ~ percent: 'sum'}) %}
{% endfor %}
{% for name in get_run_sums() %}
    {% do sums.update({name: 'sum'}) %}
{% endfor %}

with weeks as (
    select * from {{ ref('int_diagnostic_sums') }}
    where statistic = 'week'
)

select * from ({{ sum_by_board('weeks', sums, by=['week']) }})
