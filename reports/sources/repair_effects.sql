with shown (position, metric_name, metric_param, label, pattern, factor) as (
    values
        (1, 'crps', 'all', 'CRPS (series'' units)', '%.4g', 1),
        (2, 'twcrps', 'historical_p98', 'twCRPS (series'' units)', '%.4g', 1),
        (3, 'nmae', 'all', 'NMAE', '%.2f%%', 100),
        (4, 'mbe', 'all', 'Bias (series'' units)', '%+.3g', 1),
        (5, 'spread_skill_ratio', 'all', 'Spread-skill ratio', '%.2f', 1),
        (6, 'picp', 'p10_p90', 'Observations in the 80% band', '%.1f%%', 100),
        (7, 'exceedance_rate', 'p95', 'Observations above p95', '%.1f%%', 100)
)

select
    get_url_key(experiment_name) as calibrated_variant,
    get_url_key(fold_id) as fold,
    get_url_key(horizon_slice) as horizon,
    position,
    label,
    printf(pattern, factor * value_before) as value_before,
    printf(pattern, factor * value_after) as value_after
from repair_effects
inner join shown using (metric_name, metric_param)
order by all
