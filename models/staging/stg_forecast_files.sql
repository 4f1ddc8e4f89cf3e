select * from {{ source('raw', 'forecast_files') }}
