-- The options of every picker, in order. The first is its default.
with overall as (
    select * from ranked_leaderboard
    where board = 'all' and fold_id = 'all' and horizon_slice = 'all' and population = 'all'
),

experiment_choices as (
    select
        experiment_name,
        experiments.is_baseline,
        row_number() over (order by rank, experiment_name) as position
    from experiments
    left join overall using (experiment_name)
),

fold_pickers (picker, fold_id) as (
    select 'fold', fold_id from leaderboard
    union
    select 'diagnosed_fold', fold_id from diagnoses
    union
    select 'repaired_fold', fold_id from repair_effects
    union
    select 'priced_fold', fold_id from cost_savings
),

-- A directory of only live forecasts has diagnoses, but no leaderboard.
slices as (
    select board, horizon_slice from leaderboard where window_number is null
    union
    select board, horizon_slice from diagnoses
),

options (picker, name, label, position) as (
    select distinct 'board', board, if(board = 'all', 'All series', board), (board != 'all')::int
    from slices
    union all
    select
        picker,
        fold_id,
        if(fold_id = 'all', 'All leaderboard folds', concat(fold_id, ' (' || nullif(nullif(role, 'leaderboard'), fold_id) || ')')),
        case when fold_id = 'all' then 0 when role = 'leaderboard' then 1 else 2 end
    from fold_pickers
    left join folds using (fold_id)
    union all
    select distinct 'horizon', horizon_slice, get_horizon_label(horizon_slice), get_horizon_index(horizon_slice)
    from slices
    union all
    select distinct 'window', horizon_slice, horizon_slice || ': ' || window_description, 100 + window_number
    from leaderboard
    where window_number is not null
    union all
    select
        'population',
        population,
        if(population = 'all', 'All times', format_identifier(population))
        || if(is_diagnostic, ' (not for ranking)', ''),
        (population != 'all')::int + is_diagnostic::int
    from populations
    semi join leaderboard using (population)
    union all
    select 'experiment', experiment_name, experiment_name, position from experiment_choices
    union all
    select 'sampled_experiment', experiment_name, experiment_name, position
    from experiment_choices
    semi join fan_charts using (experiment_name)
    union all
    select 'sampled_series', time_series_id, time_series_name, row_number() over (order by time_series_id)
    from series
    semi join fan_charts using (time_series_id)
    union all
    -- The best experiment is first compared with the runner-up.
    select 'reference', experiment_name, experiment_name, if(position = 2, 0, position)
    from experiment_choices
    semi join list_reference_names() using (experiment_name)
    union all
    select 'repaired_experiment', experiment_name, experiment_name, position
    from experiment_choices
    semi join repair_effects using (experiment_name)
    union all
    select 'live_experiment', experiment_name, experiment_name, if(is_baseline, 1e6, position)
    from experiment_choices
    semi join monitoring using (experiment_name)
    union all
    select 'metric', metric_name, get_metric_label(metric_name), if(metric_name = getvariable('rank_by'), 0, position)
    from (values ('nmae', 1), ('ncrps', 2), ('ntwcrps', 3), ('npinball', 4)) as metrics (metric_name, position)
    union all
    select 'contrast', contrast_name, contrast_name, (outcome != 'adopted')::int from adoption_verdicts
    union all
    select distinct 'kind', kind, format_identifier(kind), (kind != 'flexibility')::int from cost_savings
    union all
    select
        'threshold',
        shown_threshold,
        coalesce('Firm rating of ' || time_series_name, 'Historical ' || upper(right(threshold, 3))),
        case threshold when 'historical_p98' then 0 when 'firm_rating' then 2 else 1 end
    from list_shown_thresholds()
    left join series using (time_series_id)
)

-- A decision window is a horizon, but only some pages have results for it.
select if(picker = 'window', 'horizon', picker) as picker, get_url_key(name) as key, label, options.picker = 'window' as is_window
from options
order by options.picker, position, label
