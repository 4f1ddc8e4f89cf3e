select
    experiment_name,
    board,
    fold_id,
    horizon_slice,
    threshold,
    time_series_id,
    if(
        n_events = 0,
        printf('No observation passed this threshold in %,d points.', n_points),
        printf('Observations passed this threshold %.2f%% of the time.', 100 * event_rate)
    ) || printf(' %s expected %.2f%%.', {{ quote_name('experiment_name') }}, 100 * mean_probability)
        as headline,
    concat_ws(
        ' ',
        if(n_events > 0, printf('That is %,d of %,d points.', n_events, n_points), null),
        printf('Its Brier score is %.3g.', brier),
        printf('Its ROC area is %.3f, where 0.5 is chance and 1 is perfect.', roc_area),
        if(has_narrow_levels, 'Its quantiles stop short of p5 or p95, and so do its tails.', null)
    ) as detail
from {{ ref('threshold_scores') }}
