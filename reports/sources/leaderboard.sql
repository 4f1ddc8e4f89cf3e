select
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(horizon_slice) as horizon,
    get_url_key(population) as population,
    get_url_key(experiment_name) as experiment,
    experiment_name || if(is_baseline, ' (baseline)', '')
        || if(is_leakage_suspected, ' (suspected leakage)', '')
        || if(is_origin_assumed, ' (assumed origins)', '') as label,
    format_sentence(unranked_reason) as why_unranked,
    rank,
    rank_nmae,
    rank_crps,
    rank_twcrps,
    rank_pinball,
    -- This is by far the largest source, and rounding shrinks it several times.
    round(columns(['skill', 'nmae', 'ncrps', 'npinball', 'nmbe']), 5),
    -- To the digits shown, as rounding twice can disagree with the takeaway's sentence.
    round(if(tail_verdict = 'no_tails', null, columns('^exceedance_rate_.*')), 3) as "\0",
    round(if(tail_verdict = 'no_tails', null, columns('^picp_.*')), 2) as "\0",
    round(ntwcrps, 7) as ntwcrps,
    get_verdict_label(tail_verdict) as tails,
    get_outcome_concern(tail_verdict) as tail_concern
from ranked_leaderboard
inner join leaderboard_findings using (board, fold_id, horizon_slice, population, experiment_name)
order by all
