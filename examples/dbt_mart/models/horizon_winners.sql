{{ config(materialized='table') }}

-- One row for each horizon slice and experiment that ranks first in it.
select
    horizon_slice,
    experiment_name,
    nmae
from {{ source('gridscore', 'leaderboard') }}
where board = 'all' and fold_id = 'all' and population = 'all' and rank_nmae = 1
