select * from {{ source('raw', 'violations') }}
