with requested as (
    select
        'inflate' as setting_name,
        'inflated' as repair,
        unnest({{ select_setting('inflate') }}) as parent_name
    union all
    select
        'recalibrate' as setting_name,
        'recalibrated' as repair,
        unnest({{ select_setting('recalibrate') }}) as parent_name
),

job as (
    select coalesce(list(experiment_name), []) as names from {{ ref('int_job_experiments') }}
)

select
    requested.*,
    requested.parent_name || '+' || requested.repair as experiment_name,
    len(job.names) = 0 or list_contains(job.names, experiment_name) as is_in_job
from requested
cross join job
where not list_has_any({{ select_setting('exclude_experiments') }}, [parent_name, experiment_name])
