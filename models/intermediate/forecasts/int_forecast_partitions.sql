{#- Work is counted in member rows. A point takes as much memory as about 30 of them. -#}
{% set rows_per_point = 30 %}
{% set rows_per_gb = 4000000 %}

with scope as (
    select * from {{ ref('int_job_scope') }}
    where is_read
),

files as (
    select * from {{ ref('stg_forecast_files') }}
    semi join scope using (experiment_name)
),

by_series as (
    select
        experiment_name,
        fold_id as given_fold_id,
        -- Each day's live forecasts leave the partitions of earlier months as they are.
        live_month,
        time_series_id,
        list(read_path) as read_paths,
        list(fingerprint) as file_digests,
        min(min_member) as min_member,
        max(max_member) as max_member,
        min(first_origin) as first_origin,
        max(last_origin) as last_origin,
        max(last_valid_time) as last_valid_time,
        sum(
            n_rows + {{ rows_per_point }} * n_rows
            / (coalesce(cast(max_member as double) - min_member + 1, 1) * coalesce(n_levels, 1))
        ) as work
    from files
    group by all
),

batches as (
    select
        experiment_name,
        given_fold_id,
        live_month,
        list(time_series_id order by time_series_id) as time_series_ids,
        list_sort(list_distinct(flatten(list(read_paths)))) as read_paths,
        list_distinct(flatten(list(file_digests))) as file_digests,
        min(series_number) as first_series_number,
        max(series_number) as last_series_number,
        max(last_valid_time) as last_valid_time,
        coalesce(min(min_member) >= 0 and max(max_member) < 64, true) as has_small_member_ids,
        cast(least(
            coalesce(cast(max(max_member) as double) - min(min_member) + 1, 1),
            {{ get_definition('max_members') }}
        ) as integer) as expected_size,
        -- A series too large for one partition is split by origin.
        cast(ceil(sum(work / memory_limit_gb) / (2 * {{ rows_per_gb }})) as bigint) as n_chunks,
        epoch_us(min(first_origin)) as start_microseconds,
        {{ get_lead_microseconds('min(first_origin)', 'max(last_origin)') }} // n_chunks + 1
            as chunk_microseconds
    from ({{ assign_batches(
        'by_series', rows_per_gb, 'time_series_id', 'experiment_name, given_fold_id, live_month'
    ) }})
    left join {{ ref('int_series') }} using (time_series_id)
    cross join {{ ref('stg_settings') }}
    group by experiment_name, given_fold_id, live_month, batch
),

chunks as (
    select
        batches.*,
        unnest(range(batches.n_chunks)) as chunk,
        experiments.producer,
        experiments.representation,
        experiments.has_quantile_members,
        -- If the inputs have violations, the rows are still checked but no longer scored.
        not scope.is_scored or exists (select 1 from {{ ref('stg_input_violations') }})
            as is_check_only
    from batches
    inner join scope on batches.experiment_name = scope.experiment_name
    inner join {{ ref('int_experiments') }} as experiments
        on batches.experiment_name = experiments.experiment_name
)

select
    * exclude (start_microseconds, chunk_microseconds, chunk),
    make_timestamp(start_microseconds + chunk * chunk_microseconds) as origins_from,
    make_timestamp(start_microseconds + (chunk + 1) * chunk_microseconds) as origins_until,
    experiment_name as partition_label
from chunks
