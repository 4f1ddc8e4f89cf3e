select
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(horizon_slice) as horizon,
    get_url_key(population) as population,
    headline,
    detail,
    get_outcome_concern(case
        when significance = 'worse' then 'worse'
        when has_overconfident_tails then 'overconfident'
        else outcome
    end) as concern,
    concat_ws(
        ' ',
        'The rank and the gain are by ' || get_metric_label(metric_name) || '.',
        if(population = 'all', null, description),
        nullif(array_to_string(notes, ' '), '')
    ) as footnote
from leaderboard_summaries
left join (
    select
        board, fold_id, horizon_slice as source_horizon_slice, population, metric_name,
        winner_name as best_experiment, has_overconfident_tails
    from leaderboard_winners
) using (board, fold_id, source_horizon_slice, population, metric_name, best_experiment)
inner join populations using (population)
where metric_name = getvariable('rank_by')
order by all
