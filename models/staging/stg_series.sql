select * exclude (file) from {{ source('raw', 'series') }}
