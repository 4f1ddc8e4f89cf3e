{{ configure_partitions(
    'int_forecast_partitions',
    parents=get_observation_parents(),
    where="producer = 'file_members'",
    collects_runs=true,
    is_portable=true,
    makes_aggregates=true
) }}

with forecasts as ({{ collect_members(get_partition_rows(), get_partition_runs()) }})

select * from ({{ score_members('forecasts') }})
