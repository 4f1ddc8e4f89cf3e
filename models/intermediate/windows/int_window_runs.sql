{{ config(materialized='view') }}

{% set columns -%}
    experiment_name, fold_id, time_series_id, population_mask, {{ get_shape_keys() }},
    first_valid_time, last_valid_time, n_points, priced_points, partition_file
{%- endset %}

select
    {{ columns }},
    points,
    false as is_at_gate
from {{ ref('int_score_aggregates') }}
union all
select
    {{ columns }},
    gate_points as points,
    true as is_at_gate
from {{ ref('int_generated_aggregates') }}
where outcome = 'at_gate' and not is_monitoring_only
