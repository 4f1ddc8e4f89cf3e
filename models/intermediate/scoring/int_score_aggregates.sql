{{ config(materialized='view') }}

select * from {{ ref('int_monitored_aggregates') }}
where not is_monitoring_only
