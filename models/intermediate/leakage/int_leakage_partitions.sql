{% set lowest_error_count, spread_count, min_fold_points = 4, 8, 2000 %}

with reported as (
    select * from {{ ref('int_job_scope') }}
    where is_reported and not is_built_in_baseline
),

-- A calibrated variant is tested only where its parent is not, as in a final test.
tested as (
    select experiment_name
    from {{ ref('int_experiments') }} as experiments
    semi join reported using (experiment_name)
    anti join reported as parents on experiments.parent_name = parents.experiment_name
),

-- A median at a lead of zero may equal its observation, so it counts only if all leads are zero.
aggregates as (
    select
        experiment_name,
        outcome,
        fold_id,
        time_series_id,
        horizon_slice,
        lead_band,
        partition_file,
        n_points,
        sum_normalised_absolute_error,
        horizon_slice = 'intraday' and lead_band is null as has_zero_lead,
        sum(n_points) over (partition by experiment_name, fold_id, time_series_id, horizon_slice)
            as n_fold_points
    from {{ ref('int_score_aggregates') }}
    semi join tested using (experiment_name)
    qualify not has_zero_lead or bool_and(has_zero_lead) over (partition by experiment_name)
),

-- Small folds are pooled.
samples as (
    select
        experiment_name,
        outcome,
        time_series_id,
        horizon_slice,
        list_sort(list(distinct fold_id)) as fold_ids,
        bool_and(has_zero_lead) as has_zero_lead,
        list(distinct partition_file) as partition_files,
        sum(n_points) as n_points,
        sum(sum_normalised_absolute_error) / sum(n_points) as nmae
    from aggregates
    group by
        experiment_name, outcome, time_series_id, horizon_slice,
        case when n_fold_points >= {{ min_fold_points }} then fold_id end
    having sum(n_points) >= {{ get_definition('min_population_points') }}
),

-- The samples with the lowest errors, which a leak would have, and others spread over the rest.
ranked as (
    select
        *,
        row_number() over by_error as error_rank,
        ntile({{ spread_count }}) over by_error as error_bin
    from samples
    window by_error as (
        partition by experiment_name, outcome
        order by round(nmae, 12), time_series_id, horizon_slice, fold_ids
    )
),

selected as (
    select
        ranked.*,
        series.series_number,
        series.latest_observation_time
    from ranked
    inner join {{ ref('int_series') }} as series using (time_series_id)
    qualify
        error_rank <= {{ lowest_error_count }}
        or error_rank = min(error_rank) over (partition by experiment_name, outcome, error_bin)
),

with_owners as (
    select
        *,
        {{ get_batch_owner('experiment_name', 'sum(n_points) over same_experiment') }} as owner,
        n_points as work
    from selected
    window same_experiment as (partition by experiment_name)
)

select
    list(struct_pack(experiment_name, time_series_id, horizon_slice, fold_ids, has_zero_lead))
        as samples,
    list_distinct(flatten(list(partition_files))) as partition_files,
    list(distinct series_number) as series_numbers,
    max(latest_observation_time) as last_time,
    coalesce(owner, 'shared samples') as partition_label
from ({{ assign_batches(
    'with_owners', get_points_per_gb(), 'experiment_name, outcome, error_rank', 'owner'
) }})
group by owner, batch
