{{ config(materialized='view') }}

{% set columns -%}
    experiment_name,
    {{ get_aggregate_keys() }},
    {{ get_shape_keys() }},
    n_points,
    n_tail_events,
    first_origin,
    first_valid_time,
    last_valid_time,
    row_set_fingerprint,
    {%- for score in list_headline_scores() %}
    sum_{{ score.name }},
    {%- endfor %}
    points,
    partition_file
{%- endset %}

select
    {{ columns }},
    false as is_window
from {{ ref('int_score_aggregates') }}
union all
select
    {{ columns }},
    true as is_window
from {{ ref('int_window_aggregates') }}
