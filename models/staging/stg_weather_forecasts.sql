{{ config(materialized='view') }}

select * exclude (file)
from {{ source('raw', 'weather_forecasts') }}
where feature_value is not null
