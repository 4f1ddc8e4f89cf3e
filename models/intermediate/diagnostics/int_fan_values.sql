{{ configure_partitions(
    'int_fan_partitions',
    parents={'int_fan_points': {}},
    producers=get_definition('producers') | list,
    points='int_fan_points'
) }}

select
    cast({{ partition_value('experiment_name') }} as varchar) as experiment_name,
    time_series_id,
    valid_time,
    levels,
    sorted_values
from partition_forecasts
