with input_violations as (
    select * from {{ ref('stg_input_violations') }}
),

-- These rules are skipped if a table could not be read, as they would repeat that error.
joint_violations as (
    select * from (
        select * from {{ ref('int_match_violations') }}
        union all by name
        select * from {{ ref('int_fold_violations') }}
        union all by name
        select * from {{ ref('int_name_violations') }}
        union all by name
        select * from {{ ref('int_event_violations') }}
        union all by name
        select * from {{ ref('int_contrast_violations') }}
        union all by name
        select * from {{ ref('int_repair_violations') }}
    )
    where not exists (select 1 from input_violations)
)

select * from {{ ref('int_row_violations') }}
union all by name
select * from joint_violations
