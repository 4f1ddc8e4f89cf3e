-- depends_on: {{ ref('int_violations') }}

with baseline_aggregates as (
    select * from {{ ref('int_generated_aggregates') }}
    anti join {{ ref('int_placed_experiments') }} using (experiment_name)
    where list_contains({{ quote_list(list_baselines()) }}, experiment_name)
),

dropped_by_baselines as (
    select
        'no_baseline_history' as issue,
        'observations' as table_name,
        experiment_name,
        cast(sum(n_points) as bigint) as n_rows,
        min(
            'Series ' || time_series_id
            || strftime(example.origin, ', origin %Y-%m-%d %H:%M')
            || strftime(example.valid_time, ', valid time %Y-%m-%d %H:%M UTC')
        ) as example
    from baseline_aggregates
    where outcome not in ('scored', 'training_forecast', 'at_gate')
    group by experiment_name
),

without_weather as (
    select
        'no_weather_forecast' as issue,
        'weather_forecasts' as table_name,
        experiment_name,
        cast(sum(n_without_weather) as bigint) as n_rows,
        min('Series ' || time_series_ids[1] || ' in fold ' || given_fold_id) as example
    from {{ ref('int_xgboost_forecasts') }}
    where representation = 'ensemble_of_quantiles' and n_without_weather > 0
    group by experiment_name
)

select * exclude (details) from {{ ref('int_skipped_rows') }}
union all by name
select * from dropped_by_baselines
union all by name
select * from without_weather
order by all
