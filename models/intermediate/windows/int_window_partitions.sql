with experiments as (
    select * from {{ ref('int_experiments') }}
    where exists (select 1 from {{ ref('int_window_periods') }})
),

files as (
    select
        experiment_name,
        experiments.next_day_leads,
        aggregates.is_at_gate,
        aggregates.fold_id = 'live' as is_live,
        aggregates.time_series_id,
        aggregates.partition_file,
        date_trunc('month', aggregates.first_valid_time) as first_valid_month,
        max(aggregates.last_valid_time) as last_valid_time,
        sum(aggregates.n_points) as work
    from {{ ref('int_window_runs') }} as aggregates
    inner join experiments using (experiment_name)
    where aggregates.is_at_gate = (experiments.is_built_in and experiments.is_baseline)
    group by all
),

-- All runs for a period must meet in one partition, so time is cut by valid month: for live folds,
-- whose settled months then stay cached, and for a series that is too large.
sized as (
    select
        *,
        is_live or sum(work) over (partition by experiment_name, is_live, time_series_id)
        > {{ get_points_per_gb() }} * {{ select_setting('memory_limit_gb') }} as is_cut
    from files
),

months as (
    select
        *,
        unnest(if(
            is_cut, generate_series(first_valid_month, last_valid_time, interval 1 month), [null]
        )) as valid_month
    from sized
),

series as (
    select
        experiment_name,
        is_at_gate,
        is_live,
        valid_month,
        time_series_id,
        any_value(next_day_leads) as next_day_leads,
        list(distinct partition_file) as partition_files,
        max(last_valid_time) as last_valid_time,
        sum(work) as work,
        {{ get_batch_owner(
            'experiment_name',
            'sum(sum(work)) over (partition by experiment_name, is_live, valid_month)'
        ) }} as owner
    from months
    group by experiment_name, is_at_gate, is_live, valid_month, time_series_id
)

select
    is_at_gate,
    is_live,
    list(struct_pack(experiment_name, time_series_id, next_day_leads)) as experiment_series,
    min(time_series_id) as first_series_id,
    max(time_series_id) as last_series_id,
    coalesce(valid_month, timestamp '1900-01-01') as first_valid_time,
    coalesce(valid_month + interval 1 month - interval 1 microsecond, max(last_valid_time))
        as last_valid_time,
    list_distinct(flatten(list(partition_files))) as partition_files,
    coalesce(owner, 'decision windows') as partition_label
from ({{ assign_batches(
    'series', get_points_per_gb(), 'experiment_name, time_series_id',
    'owner, is_at_gate, is_live, valid_month'
) }})
group by owner, is_at_gate, is_live, valid_month, batch
