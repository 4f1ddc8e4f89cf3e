{{ config(materialized='ephemeral') }}

with observations as (
    select * from {{ ref('int_observations_flagged') }}
    where
        {{ is_available_to_baselines() }}
        and nominal_seconds = {{ partition_value('step_seconds') }}
),

training as (
    select * from {{ ref('int_fold_training') }}
)

select
    observations.time,
    {{ cast_to_decimal('observations.power') }} as power
from observations
cross join training
where
    case
        when {{ partition_value('is_training') }}
            then {{ is_training_observation('observations', 'training') }}
        else observations.time < {{ partition_value('last_origin') }}
    end
