-- depends_on: {{ ref('int_violations') }}

with details as (
    select
        issue,
        table_name,
        experiment_name,
        unnest(details, recursive := true) as detail_fields
    from {{ ref('int_skipped_rows') }}
)

select * from details
order by all
