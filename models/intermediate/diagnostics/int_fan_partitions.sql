with experiments as (
    select * from {{ ref('int_fan_experiments') }}
),

points as (
    select * from {{ ref('int_fan_points') }}
),

files as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        first_origin,
        last_origin,
        read_path,
        fingerprint as file_digest
    from {{ ref('stg_forecast_files') }}
    union all by name
    select
        experiment_name,
        given_fold_id as fold_id,
        time_series_ids[1] as time_series_id,
        first_origin,
        last_origin,
        read_paths[1] as read_path,
        file_digests[1] as file_digest
    from {{ ref('int_xgboost_forecasts') }}
),

sampled_files as (
    select
        files.experiment_name as source_name,
        list(distinct files.read_path) as read_paths,
        list(distinct files.file_digest) as file_digests
    from files
    semi join experiments on files.experiment_name = experiments.source_name
    semi join points
        on
            files.time_series_id = points.time_series_id
            and coalesce(files.fold_id = points.fold_id, true)
            and points.origin between files.first_origin and files.last_origin
    group by files.experiment_name
),

weeks as (
    select
        time_series_id,
        min(valid_time) as first_time,
        max(valid_time) as last_time
    from points
    group by time_series_id, week_start
),

sampled as (
    select
        list(struct_pack(time_series_id, weeks.first_time, weeks.last_time)) as valid_time_ranges,
        min(series_number) as first_series_number,
        max(series_number) as last_series_number,
        max(weeks.last_time) as last_valid_time
    from weeks
    inner join {{ ref('int_series') }} using (time_series_id)
)

select
    experiment_name,
    fold_id as given_fold_id,
    representation,
    producer,
    read_paths,
    file_digests,
    sampled.*,
    experiment_name as partition_label
from experiments
left join sampled_files using (source_name)
cross join sampled
