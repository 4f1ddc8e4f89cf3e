{{ config(materialized='ephemeral') }}

{% set percents = get_definition('protocol_percents') %}
{% set lowest, highest = percents | min, percents | max %}

with arms as (
    select
        contrast_name,
        unnest([treatment, reference]) as experiment_name
    from {{ ref('stg_contrasts') }}
),

scored_folds as (
    select * from {{ ref('int_protocol_folds') }}
    where period = 'scored'
),

narrow_arms as (
    select
        experiment_name,
        experiment_name
        || printf(' gives p%g to p%g', 100 * min(lowest_level), 100 * max(highest_level))
            as description
    from {{ ref('int_score_aggregates') }}
    semi join arms using (experiment_name)
    semi join scored_folds using (fold_id)
    group by experiment_name
    having not bool_or(lowest_level <= {{ lowest }} / 100 and highest_level >= {{ highest }} / 100)
)

select
    contrast_name,
    'Quantile levels are missing: the protocol needs p{{ lowest }} to p{{ highest }}, and '
    || string_agg(description, ' and ' order by description)
    || '. Supply those levels or ensemble members, or compare the forecasts as they are with '
    || '`gridscore compare`.' as missing_levels_reason
from arms
inner join narrow_arms using (experiment_name)
group by contrast_name
