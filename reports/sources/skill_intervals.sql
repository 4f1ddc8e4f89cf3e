select
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(horizon_slice) as horizon,
    get_url_key(population) as population,
    get_url_key(metric_name) as metric,
    rank,
    experiment_name as label,
    in_confidence_set as is_chosen,
    if(in_confidence_set, 'could be best', null) as note,
    round(100 * skill, 4) as value,
    round(100 * ci_low, 4) as low,
    round(100 * ci_high, 4) as high
from (select * from leaderboard where uncertainty_status in ('ok', 'reference_often_zero'))
unpivot include nulls (
    (rank, in_confidence_set, skill, ci_low, ci_high) for metric_name in (
        (rank_nmae, in_confidence_set_nmae, nmae_skill, nmae_skill_ci_low, nmae_skill_ci_high) as nmae,
        (rank_crps, in_confidence_set_crps, crps_skill, crps_skill_ci_low, crps_skill_ci_high) as ncrps,
        (rank_twcrps, in_confidence_set_twcrps, twcrps_skill, twcrps_skill_ci_low, twcrps_skill_ci_high) as ntwcrps,
        (rank_pinball, in_confidence_set_pinball, pinball_skill, pinball_skill_ci_low, pinball_skill_ci_high) as npinball
    )
)
order by all
