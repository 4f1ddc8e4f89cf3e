{{ configure_partitions(
    'int_training_partitions',
    parents=get_observation_parents(),
    producers=['file_members', 'file_quantiles'],
    is_portable=true
) }}

with forecasts as (
    select * from partition_forecasts
    where valid_time <= {{ partition_value('last_valid_time') }}
),

located as (
    select
        *,
        {{ get_length('given_values') }} as n_values,
        {{ map_list('given_values', 'item - observed') }} as errors
    from ({{ join_observations('forecasts') }})
    where {{ is_trainable('outcome') }} and observed is not null
)

select
    {{ get_partition_key() }}
    cast({{ partition_value('experiment_name') }} as string) as parent_name,
    cast({{ partition_value('given_fold_id') }} as string) as given_fold_id,
    time_series_id,
    origin,
    valid_time,
    {{ get_horizon_slice('lead_microseconds') }} as horizon_slice,
    {{ average_list('errors') }} as mean_error,
    case
        when {{ has_no_spread('given_values', -1) }} then 0
        else {{ compute_fortin_variance(
            compute_dot_product('errors', 'errors'), 'mean_error', 'n_values'
        ) }}
    end as variance,
    {{ get_forecast_quantile('errors', 50) }} as median_error,
    {{ get_forecast_width('given_values') }} as width,
    {{ list_delivery_quantiles('errors') }} as quantile_errors
from located
