select * from {{ source('raw', 'series_steps') }}
