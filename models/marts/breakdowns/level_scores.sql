{% set curve = [] %}
{% for percent in get_definition('delivery_percents') %}
    {% do curve.append({
        'metric': 'pinball_loss',
        'param': 'p' ~ percent,
        'percent': percent,
        'name': 'pinball_p' ~ percent,
    }) %}
{% endfor %}
{% for band in list_bands() %}
    {% do curve.append({
        'metric': 'picp',
        'param': band.name,
        'percent': band.percents[1] - band.percents[0],
        'name': 'inside_' ~ band.name,
    }) %}
{% endfor %}
{% set scores = curve + [{'name': 'picp_reference'}, {'name': 'tied'}] %}

with eligible as (
    select * from {{ ref('int_series_eligibility') }}
    where status = 'ok'
),

totals as (
    select experiment_name, fold_id, time_series_id, {{ regroup_scores(scores) }}
    from {{ ref('int_series_totals') }}
    group by experiment_name, fold_id, time_series_id
),

on_folds as (
    select
        * replace (
            unnest(if(fold_role = 'leaderboard', [fold_id, 'all'], [fold_id])) as fold_id
        )
    from totals
    inner join eligible using (fold_id, time_series_id)
),

means as (
    select
        experiment_name,
        fold_id,
        time_series_type,
        {{ average_scores(scores) }}
    from on_folds
    group by experiment_name, fold_id, time_series_id, time_series_type
),

by_level as (
    select
        experiment_name,
        fold_id,
        time_series_type,
        tied,
        -- An ensemble's size shrinks every band's reference by the same factor as p10 to p90's.
        coalesce((picp_reference - tied) / 0.8, 1 - tied) as untied_factor,
        unnest({{ quote_list(curve | map(attribute='metric')) }}) as metric_name,
        unnest({{ quote_list(curve | map(attribute='param')) }}) as metric_param,
        unnest({{ curve | map(attribute='percent') | list }}) / 100 as level,
        unnest([{{ curve | map(attribute='name') | join(', ') }}]) as metric_value
    from means
)

select
    board,
    fold_id,
    experiment_name,
    metric_name,
    metric_param,
    level,
    avg(metric_value) as metric_value,
    avg(case when metric_name = 'picp' then tied + level * untied_factor end) as reference_value,
    count(*) as n_series
from (select *, {{ unnest_with_all('time_series_type') }} as board from by_level)
where metric_value is not null
group by board, fold_id, experiment_name, metric_name, metric_param, level
order by board, fold_id, experiment_name, metric_name, level
