with items as (
    select
        experiment_name,
        tag_name,
        trim(unnest(split(tag_value, ','))) as tag_value
    from {{ source('raw', 'experiments') }}
)

select distinct * from items
where tag_value <> ''
