{{ config(materialized='ephemeral') }}

with requested as (
    select * from {{ ref('int_requested_variants') }}
    where is_in_job
),

supplied as (
    select * from {{ ref('int_experiments') }}
    where not is_built_in
),

known as (
    select
        experiment_name,
        false as is_variant
    from supplied
    union all
    select
        experiment_name,
        true as is_variant
    from {{ ref('int_requested_variants') }}
),

-- A fit for `live` alone would leave every board as it is.
untrained as (
    select
        experiment_name,
        min(zero_capacity_series_id) filter (status = 'zero_capacity') as zero_capacity_series_id
    from {{ ref('int_repair_fits') }}
    group by experiment_name
    having coalesce(max(n_training_points) filter (fold_id != 'live'), max(n_training_points)) = 0
),

named as (
    select
        setting_name,
        parent_name as name,
        false as may_be_variant
    from requested
    union all
    select
        'export_experiments' as setting_name,
        experiment_name as name,
        true as may_be_variant
    from {{ ref('int_job_experiments') }}
    where role = 'export'
),

unknown_names as (
    select
        named.setting_name,
        'unknown_experiment' as rule,
        'Cannot ' || replace(named.setting_name, '_experiments', '') || ' ' || named.name
        || ': none of your experiments has that name.' as problem,
        coalesce(
            'Did you mean ' || arg_min(experiment_name, levenshtein(experiment_name, name)) || '?',
            'The data directory has no forecasts.'
        ) as example,
        'Name an experiment of `forecasts`'
        || if(named.may_be_variant, ', or a variant from `inflate` or `recalibrate`', '')
        || '. Baselines are left as they are.' as remedy
    from named
    left join known on named.may_be_variant or not known.is_variant
    group by named.setting_name, named.name, named.may_be_variant
    having bool_or(known.experiment_name = named.name) is not true
),

not_ensembles as (
    select
        requested.setting_name,
        'not_an_ensemble' as rule,
        'Cannot inflate ' || requested.parent_name
        || ': inflation needs ensemble members.' as problem,
        'Its form is `' || supplied.representation || '`.' as example,
        'List it in `recalibrate` instead, which takes every form.' as remedy
    from requested
    inner join supplied on requested.parent_name = supplied.experiment_name
    where requested.repair = 'inflated' and supplied.representation != 'ensemble'
),

names_taken as (
    select
        requested.setting_name,
        'twin_name_taken' as rule,
        'Cannot ' || requested.setting_name || ' ' || requested.parent_name
        || ': the name of its calibrated variant is already in use.' as problem,
        '`forecasts` already has an experiment ' || experiment_name || '.' as example,
        'Rename that experiment, or take its parent out of `'
        || requested.setting_name || '`.' as remedy
    from requested
    semi join supplied using (experiment_name)
),

no_training as (
    select
        requested.setting_name,
        'no_training_forecasts' as rule,
        'Cannot ' || requested.setting_name || ' ' || requested.parent_name
        || ': it has no training forecasts.' as problem,
        'None of its forecasts has an observation in the training window of a fold that scores it.'
            as example,
        'Add forecasts of earlier times, and a `folds` table whose `val_start` comes after them. '
        || 'They may carry that fold''s `fold_id`, an earlier fold''s, or none.' as remedy
    from requested
    inner join untrained using (experiment_name)
    where zero_capacity_series_id is null
),

zero_capacity as (
    select
        requested.setting_name,
        'zero_capacity' as rule,
        'Cannot ' || requested.setting_name || ' ' || requested.parent_name
        || ': its training forecasts are all of series with zero capacity.' as problem,
        'Series ' || zero_capacity_series_id || ' has a capacity of 0 in the training window, '
        || 'and the fit divides errors by capacity.' as example,
        'Give the series a positive `effective_capacity_mw` in `effective_capacity`, or take '
        || requested.parent_name || ' out of `' || requested.setting_name || '`.' as remedy
    from requested
    inner join untrained using (experiment_name)
    where zero_capacity_series_id is not null
),

violations as (
    select * from unknown_names
    union all
    select * from not_ensembles
    union all
    select * from names_taken
    union all
    select * from no_training
    union all
    select * from zero_capacity
)

select
    'settings' as table_name,
    'settings' as file,
    setting_name as column_name,
    1 as n_rows,
    * exclude (setting_name)
from violations
