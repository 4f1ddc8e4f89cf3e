with job_experiments as (
    select * from {{ ref('int_job_experiments') }}
),

-- A job that names experiments has no other contrast than that of its champion and its reference.
contrasts as (
    select
        'holdout' as contrast_name,
        champions.experiment_name as treatment,
        job_experiments.experiment_name as reference,
        1 as n_arms,
        'days_1_10' as gain_slice
    from job_experiments as champions
    cross join job_experiments
    where champions.role = 'champion' and job_experiments.role = 'reference'
    union all by name
    select * from {{ ref('stg_contrasts') }}
    where not exists (select 1 from job_experiments)
),

others as (
    select
        contrast_name,
        'reference' as role,
        reference as other_name
    from contrasts
    union all
    select
        contrast_name,
        'first_version' as role,
        first_version as other_name
    from contrasts
    union all
    select
        contrast_name,
        'constituent' as role,
        unnest(constituents) as other_name
    from contrasts
    union all
    select
        contrast_name,
        'leave_one_out_arm' as role,
        unnest(leave_one_out_arms) as other_name
    from contrasts
    union all
    -- An arm paired with itself keeps all its own points, on which its coverage is read.
    select
        contrast_name,
        'nominal' as role,
        treatment as other_name
    from contrasts
),

pairs as (
    select
        contrast_name,
        others.role,
        contrasts.treatment as arm_name,
        others.other_name
    from others
    inner join contrasts using (contrast_name)
    where others.other_name is not null
    union
    select
        contrasts.contrast_name,
        'benchmark' as role,
        arms.arm_name,
        benchmarks.other_name
    from contrasts
    cross join unnest([contrasts.treatment, contrasts.reference]) as arms (arm_name)
    cross join
        unnest(['manual_heuristic', 'climatology', contrasts.benchmark]) as benchmarks (other_name)
    where arms.arm_name != benchmarks.other_name
)

select
    pairs.*,
    1 - 0.01e0 / contrasts.n_arms as adoption_level,
    contrasts.gain_slice,
    contrasts.target_series
from pairs
inner join contrasts using (contrast_name)
