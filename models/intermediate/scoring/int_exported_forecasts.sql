{{ configure_partitions(
    'int_export_partitions',
    parents=get_observation_parents(),
    producers=list_producers('source', ['files', 'repair']),
    columns_like='int_export_partitions'
) }}

with located as (
    select * from ({{ join_observations('partition_forecasts') }})
),

delivered as (
    select
        *,
        {{ list_delivery_quantiles('given_values') }} as quantiles
    from located
    where
        outcome in ('scored', 'not_yet_due', 'no_reading', 'faulty_observation')
        and not {{ is_reserved('valid_time') }}
)

select
    cast({{ partition_value('experiment_name') }} as varchar) as experiment_name,
    fold_id,
    time_series_id,
    cast(origin as timestamptz) as power_fcst_init_time,
    cast(valid_time as timestamptz) as valid_time,
{% for percent in get_definition('delivery_percents') %}
    {{ get_item('quantiles', loop.index) }} as p{{ percent }}{{ ',' if not loop.last }}
{% endfor %}
from delivered
