{{ config(materialized='ephemeral') }}

with counted as (
    select
        group_key,
        week,
        pit_low,
        pit_high,
        count(*) as n_points
    from {{ ref('int_diagnostic_points') }}
    group by all
)

select
    counted.*,
    n_members,
    {{ get_true_level('pit_low') }} as low,
    {{ get_true_level('pit_high') }} as high
from counted
inner join {{ ref('int_diagnostic_groups') }} using (group_key)
