-- Each experiment's rank on each board and fold.
select
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(experiment_name) as experiment,
    quote_name(experiment_name)
    || coalesce(
        ' ranks ' || rank || ' of ' || count(rank) over (partition by board, fold_id) || ': ' || error_finding,
        ' has no rank here'
    ) || '.' as headline,
    coalesce(format_sentence(unranked_reason), tail_finding) as detail,
    get_outcome_concern(tail_verdict) as concern
from ranked_leaderboard
inner join leaderboard_findings using (board, fold_id, horizon_slice, population, experiment_name)
where horizon_slice = 'all' and population = 'all'
order by all
