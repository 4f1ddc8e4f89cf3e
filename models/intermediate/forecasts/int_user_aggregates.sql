{{ config(materialized='view') }}

with mostly_descending as (
    select experiment_name
    from {{ ref('int_quantile_aggregates') }}
    where outcome = 'descending_quantiles'
    group by experiment_name
    having 2 * sum(n_points) > sum(n_with_spread)
),

aggregates as not materialized (
    select * from {{ ref('int_ensemble_aggregates') }}
    union all by name
    select * exclude (n_with_spread)
    from {{ ref('int_quantile_aggregates') }}
    -- A few descending forecasts are only crossings, which are sorted and scored.
    where
        outcome != 'descending_quantiles'
        or experiment_name in (select mostly_descending.experiment_name from mostly_descending)
)

{{ drop_replaced_runs('aggregates') }}
