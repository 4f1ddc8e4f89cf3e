{{ config(materialized='ephemeral') }}

{% set board_reference = select_setting('board_reference') %}

with outcomes as (
    select * from {{ ref('int_row_outcomes') }}
),

unknown_reference as (
    select
        'settings' as table_name,
        'settings' as file,
        'board_reference' as column_name,
        'unknown_experiment' as rule,
        1 as n_rows,
        '`board_reference` is ' || {{ board_reference }} || ', and no experiment has that name.'
            as problem,
        'Did you mean '
        || arg_min(experiment_name, levenshtein(experiment_name, {{ board_reference }}))
        || '?' as example,
        'Name one of the experiments, or remove the setting.' as remedy
    from {{ ref('int_experiments') }}
    having not bool_or(experiment_name = {{ board_reference }})
),

champions as (
    select experiment_name as champion from {{ ref('int_job_experiments') }}
    where role in ('champion', 'reference')
),

nothing_reserved as (
    select
        'forecasts' as table_name,
        'forecasts' as file,
        'valid_time' as column_name,
        'nothing_to_final_test' as rule,
        0 as n_rows,
        'Experiment ' || champion || ' has no forecast of a reserved observation.' as problem,
        'The experiments are: '
        || (select string_agg(experiment_name, ', ') from {{ ref('int_experiments') }})
        || '.' as example,
        'Check its name, and reserve a window with a `final_test` fold or `holdout_start`.'
            as remedy
    from champions
    left join {{ ref('int_experiments') }} as experiments
        on champions.champion = experiments.experiment_name
    where
        -- A built-in baseline forecasts the champion's points.
        (experiments.is_built_in and experiments.is_baseline) is not true
        and coalesce(experiments.parent_name, champion) not in (
            select outcomes.experiment_name from outcomes
            where outcomes.outcome = 'final_test'
        )
)

select * from unknown_reference
union all
select * from nothing_reserved
