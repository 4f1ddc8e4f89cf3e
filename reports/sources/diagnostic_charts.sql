-- The points of every chart on the diagnostics page. One file compresses better than several.
with ranks as (
    select *, 'rank_histogram' as chart, rank as x, frequency as y, expected_frequency as expected
    from rank_histograms
    -- Only the commonest size of ensemble.
    qualify n_members = arg_max(n_members, (n_points, n_members))
        over (partition by experiment_name, board, fold_id, horizon_slice)
),

points as (
    from ranks
    union all by name
    select *, curve as chart, reference as expected from diagnostic_curves
    union all by name
    select *, 'reliability' as chart, quantile_level as x, share_below as y, share_low as low, share_high as high
    from quantile_reliability
    union all by name
    select *, 'worm' as chart, normal_quantile as x, worm as y, worm_low as low, worm_high as high
    from quantile_reliability
    union all by name
    select
        *,
        'score_parts' as chart,
        unnest([0, 1, 2]) as x,
        unnest([dispersion, overprediction, underprediction]) as y
    from diagnoses
    where quantile_score is not null
)

select
    get_url_key(experiment_name) as experiment,
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(horizon_slice) as horizon,
    chart,
    round(x, 3) as x,
    round(y, if(chart = 'score_parts', 6, 4)) as y,
    round(columns(['expected', 'low', 'high']), 4)
from points
order by all
