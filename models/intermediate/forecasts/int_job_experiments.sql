{{ config(materialized='view') }}

select
    experiment.name as experiment_name,
    experiment.role
from (select unnest(job.experiments) as experiment from {{ ref('stg_settings') }})
