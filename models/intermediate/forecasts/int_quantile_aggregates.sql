{{ configure_partitions(
    'int_forecast_partitions',
    parents=get_observation_parents(),
    where="producer = 'file_quantiles'",
    is_portable=true,
    makes_aggregates=true
) }}

with collected as {{ get_cte_hint('materialized') }} (
    {{ collect_quantiles(get_partition_rows()) }}
),

forecasts as ({{ select_quantile_points('collected') }}),

-- Whether most forecasts descend is known only after all of an experiment's partitions are built.
-- Those with no spread, such as solar power at night, are not counted.
descents as (
    select
        {{ get_partition_key() }}
        cast({{ partition_value('experiment_name') }} as string) as experiment_name,
        fold_id as given_fold_id,
        time_series_id,
        'descending_quantiles' as outcome,
        count(*) as n_with_spread,
        count(*) filter (where is_descending) as n_points,
        cast(sum(n_rows) filter (where is_descending) as bigint) as n_rows,
        min({{ make_struct(['origin', 'valid_time'], {'faulty_value': 'cast(null as double)'}) }})
        filter (where is_descending) as example
    from collected
    where fault is null and not {{ has_no_spread('sorted_values', -1) }}
    group by {{ get_partition_key() }} fold_id, time_series_id
),

scored as ({{ score_quantiles('forecasts', 'given_mean') }})

{{ union_by_name('scored', 'descents') }}
