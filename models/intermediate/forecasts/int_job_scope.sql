with tested as (
    select * from {{ ref('int_job_experiments') }}
    where role in ('champion', 'reference')
),

experiments as (
    select
        experiment_name,
        parent_name,
        is_built_in and is_baseline as is_built_in_baseline,
        not exists (select 1 from tested)
        or experiment_name in (select tested.experiment_name from tested) as is_reported
    from {{ ref('int_experiments') }}
),

-- Training ends at a fold's first origin in any experiment, so a fit needs the rows of all.
fitted as (
    select * from experiments
    where
        is_reported
        and (parent_name is not null or experiment_name in ('climatology', 'xgboost_quantile'))
)

select
    experiment_name,
    is_built_in_baseline,
    is_reported,
    is_reported or exists (select 1 from fitted) as is_read,
    {{ select_setting('job.required_columns') }} != 'none' and (
        is_reported
        or exists (
            select 1 from fitted
            where fitted.parent_name = experiments.experiment_name
        )
    ) as is_scored
from experiments
