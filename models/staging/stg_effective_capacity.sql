select * exclude (file) from {{ source('raw', 'effective_capacity') }}
