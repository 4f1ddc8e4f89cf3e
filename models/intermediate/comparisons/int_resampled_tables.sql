{{ config(materialized='ephemeral') }}

select
    board,
    fold_id,
    horizon_slice,
    population,
    any_value(scores.row_set_id) as row_set_id,
    any_value(scores.n_points) as n_points,
    fold_id = 'all' and population = 'all' as has_pairs,
    bit_xor(hash(hash(scores.row_set_id, scores.experiment_name))) as table_id
from {{ ref('int_board_scores') }} as scores
inner join {{ ref('int_populations') }} as populations using (population)
where
    population = 'all'
    or (fold_id = 'all' and horizon_slice = 'all' and not populations.is_diagnostic)
group by board, fold_id, horizon_slice, population
