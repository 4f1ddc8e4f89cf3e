with by_experiment as (
    select
        sums.chunk_id,
        {{ get_aggregate_keys() }},
        sums.is_window,
        experiments.experiment_number,
        min(sums.first_valid_time) as first_valid_time,
        max(sums.last_valid_time) as last_valid_time,
        sum(sums.n_points) as n_points,
        sum(sums.n_tail_events) as n_tail_events
    from {{ ref('int_chunk_sums') }} as sums
    inner join {{ ref('int_experiments') }} as experiments
        on sums.experiment_name = experiments.experiment_name
    group by all
),

chunks as (
    select
        chunk_id,
        {{ get_aggregate_keys() }},
        is_window,
        min(first_valid_time) as first_valid_time,
        max(last_valid_time) as last_valid_time,
        list_sort(list(experiment_number)) as experiment_numbers,
        cast(any_value(n_points) as bigint) as n_points,
        cast(any_value(n_tail_events) as bigint) as n_tail_events
    from by_experiment
    group by all
)

select
    chunks.*,
    eligibility.fold_role,
    eligibility.time_series_type,
    hash(row(
        chunks.fold_id, eligibility.time_series_type, chunks.horizon_slice,
        chunks.experiment_numbers
    )) as pattern_id
from chunks
inner join {{ ref('int_series_eligibility') }} as eligibility
    on chunks.fold_id = eligibility.fold_id and chunks.time_series_id = eligibility.time_series_id
