{{ config(materialized='ephemeral') }}

select
    experiment_name,
    fold_id,
    status,
    window_description
from {{ ref('int_board_experiments') }}
where board = 'all' and window_number = 1 and fold_id != 'all'
