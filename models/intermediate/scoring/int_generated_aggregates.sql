{{ config(materialized='view') }}

select * from {{ ref('int_generated_ensemble_aggregates') }}
union all by name
select * from {{ ref('int_generated_quantile_aggregates') }}
