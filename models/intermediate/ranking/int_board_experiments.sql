{{ config(materialized='view') }}

with rank_eligibility as (
    select
        * exclude (experiments, common_pattern_ids, gap_pattern_ids),
        unnest(experiments, max_depth := 2) as experiment_fields
    from {{ ref('int_rank_eligibility') }}
)

select
    rank_eligibility.* exclude (experiment_number),
    experiments.experiment_name,
    experiments.is_baseline,
    experiments.is_built_in,
    experiments.is_origin_assumed,
    windows.window_number,
    windows.window_description
from rank_eligibility
inner join {{ ref('int_experiments') }} as experiments
    on rank_eligibility.experiment_number = experiments.experiment_number
left join {{ ref('int_decision_windows') }} as windows
    on rank_eligibility.horizon_slice = windows.window_name
