{{ configure_partitions('int_forecast_day_partitions', parents={
    'int_forecast_index': {'columns': ['time_series_id', 'earliest_time', 'latest_time']},
}) }}

with series as (
    select distinct * from {{ ref('int_forecast_index') }}
),

points as (
    select
        cast(time_series_id as varchar) as time_series_id,
        {{ cast_to_utc('power_fcst_init_time') }} as origin,
        {{ cast_to_utc('valid_time') }} as valid_time
    from {{ get_partition_rows() }}
)

select
    cast({{ partition_value('given_fold_id') }} as varchar) as fold_id,
    time_series_id,
    cast(valid_time as date) as valid_date,
    min(origin) as first_origin,
    max(origin) as last_origin,
    min(valid_time) as first_valid_time,
    max(valid_time) as last_valid_time
from points
inner join series using (time_series_id)
where not {{ is_stray_forecast('origin', 'valid_time') }}
group by time_series_id, valid_date
