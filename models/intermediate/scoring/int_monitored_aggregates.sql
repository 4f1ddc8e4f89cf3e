{{ config(materialized='view') }}

-- Downstream models run only after the test on int_violations has passed.
-- depends_on: {{ ref('int_violations') }}

-- A final test may read other experiments' rows, and must not reveal their scores.
-- Experiments with placed members are among the generated aggregates.
with omitted as (
    select experiment_name from {{ ref('int_job_scope') }}
    where not is_reported
    union all
    select experiment_name from {{ ref('int_placed_experiments') }}
)

select * from {{ ref('int_user_aggregates') }}
anti join omitted using (experiment_name)
where outcome in ('scored', 'final_test')
union all by name
select * from ({{ drop_replaced_runs(ref('int_generated_aggregates')) }})
where outcome in ('scored', 'final_test')
