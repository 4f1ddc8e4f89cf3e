{{ config(materialized='ephemeral') }}

{% set hyperparameters = get_definition('xgboost_hyperparameters') %}
{% set step_seconds = partition_value('step_seconds') %}

with observations as (
    select * from {{ ref('int_xgboost_observations') }}
    where {{ partition_value('is_training') }}
),

to_forecast as (
    select
        origin,
        valid_time,
        nominal_seconds,
        is_run_point
    from {{ ref('int_baseline_points') }}
    where
        origin between {{ partition_value('first_origin') }}
        and {{ partition_value('last_origin') }}
),

-- A hash is a seeded draw that does not depend on the order of the rows.
sampled as (
    select
        observations.time,
        observations.power,
        md5_number_lower(concat(observations.time, draws.draw)) as random_key
    from observations
    cross join range({{ hyperparameters.max_draws_per_observation }}) as draws (draw)
    order by draws.draw, random_key
    limit {{ hyperparameters.max_training_rows }}
),

-- Squaring favours short leads, where the lags' predictive value changes fastest. The leads do not
-- follow the points to forecast, so that no experiment and no later observation can change the fit.
with_leads as (
    select
        *,
        greatest(
            {{ get_definition('baseline_hyperparameters').horizon_days }} * 86400
            / {{ step_seconds }},
            {{ hyperparameters.min_horizon_steps }}
        ) as horizon_steps,
        cast(ceil(horizon_steps * pow((random_key % 1000 + 0.5) / 1000, 2)) as bigint) as lead_steps
    from sampled
)

select
    time - to_seconds(lead_steps * {{ step_seconds }}) as origin,
    time as valid_time,
    {{ step_seconds }} as nominal_seconds,
    power as observed
from with_leads
union all by name
select * from to_forecast
