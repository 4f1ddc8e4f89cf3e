{{ config(materialized='view') }}

with outcomes as (
    select * from {{ ref('int_row_outcomes') }}
),

broken_rows as (
    select
        outcomes.file,
        rules.column_name,
        outcomes.outcome as rule,
        outcomes.n_points as n_rows,
        format(
            '{:,} forecast(s) of experiment {} have {}.',
            outcomes.n_points, outcomes.experiment_name, rules.problem
        ) as problem,
        outcomes.example || '.' as example,
        rules.remedy
    from outcomes
    inner join {{ ref('row_rules') }} as rules on outcomes.outcome = rules.outcome
)

select * from {{ ref('stg_input_violations') }}
union all by name
select
    'forecasts' as table_name,
    *
from broken_rows
