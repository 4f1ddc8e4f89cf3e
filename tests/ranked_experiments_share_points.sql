select
    board,
    fold_id,
    horizon_slice,
    population
from {{ ref('leaderboard') }}
where n_points > 0
group by all
having
    count(distinct row(row_set_id, n_points)) > 1
    or bool_or(is_diagnostic and rank_nmae is not null)
