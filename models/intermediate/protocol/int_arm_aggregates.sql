{{ config(materialized='ephemeral') }}

{#- Naming the arms in the SQL keeps the scan out of every other experiment's files. -#}
{% set arms = fetch_rows(
    'select distinct unnest([arm_name, other_name]) as name from ' ~ ref('int_contrast_pairs')
) %}

select
    *,
    {{ get_aggregate_id() }} as aggregate_id
from {{ ref('int_score_aggregates') }}
where
    experiment_name in (null{% for arm in arms %}, {{ quote_literal(arm.name) }}{% endfor %})
    and {{ has_protocol_scores() }}
    and fold_id in (select folds.fold_id from {{ ref('int_protocol_folds') }} as folds)
    and time_series_id in (
        select series.time_series_id from {{ ref('int_protocol_series') }} as series
    )
