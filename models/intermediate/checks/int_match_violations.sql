{{ config(materialized='ephemeral') }}

with outcomes as (
    select
        *,
        bool_or(outcome in ('scored', 'final_test', 'faulty_observation'))
            over (partition by experiment_name) as is_matched,
        bool_or(outcome != 'stray_forecast') over (partition by experiment_name) as has_other_rows,
        bool_or(outcome in ('scored', 'final_test')) over () as is_any_scored
    from {{ ref('int_row_outcomes') }}
),

series as (
    select * from {{ ref('int_series') }}
),

no_times_match as (
    select
        'forecasts' as table_name,
        outcomes.file,
        case when series.time_series_id is null then 'time_series_id' else 'valid_time' end
            as column_name,
        'no_times_match' as rule,
        outcomes.n_rows,
        'No times match: no forecast of experiment ' || outcomes.experiment_name
        || ' has an observation.' as problem,
        outcomes.example || coalesce(
            strftime(series.first_time, '. Its observations start at %Y-%m-%d %H:%M UTC, ')
            || (series.step_seconds // 60) || ' minutes apart.',
            '. The observations have no such series.'
        ) as example,
        'Check the ids, `input_timezone` and `time_label`, or list it in `exclude_experiments`.'
            as remedy
    from outcomes
    left join series on outcomes.time_series_id = series.time_series_id
    where
        (outcomes.outcome = 'no_reading' and not outcomes.is_matched)
        or not outcomes.has_other_rows
),

no_fold_matches as (
    select
        'forecasts' as table_name,
        file,
        'fold_id' as column_name,
        'no_fold_matches' as rule,
        n_rows,
        'No forecast of experiment ' || experiment_name
        || ' lies in a fold of the `folds` table.' as problem,
        example || '.' as example,
        'List its `fold_id` in `folds`, with a window that holds its origins.' as remedy
    from outcomes
    where outcome in ('outside_folds', 'training_forecast') and not is_any_scored
)

select * from no_times_match
union all
select * from no_fold_matches
