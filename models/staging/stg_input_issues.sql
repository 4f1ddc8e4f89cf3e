select * from {{ source('raw', 'issues') }}
