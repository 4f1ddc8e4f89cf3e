{% set costs = get_definition('costs') %}

with experiments as (
    select
        priced.experiment_name,
        priced.fold_id,
        coalesce(experiments.parent_name, experiment_name) as source_name
    from {{ ref('int_priced_experiments') }} as priced
    inner join {{ ref('int_experiments') }} as experiments using (experiment_name)
    where priced.status = 'ok'
),

aggregates as not materialized (
    select * from {{ ref('int_score_aggregates') }}
    union all by name
    select * from {{ ref('int_user_aggregates') }}
    where outcome != 'scored'
    union all by name
    select * from {{ ref('int_generated_aggregates') }}
    where outcome != 'scored'
),

points as (
    select
        experiment_name as source_name,
        given_fold_id,
        time_series_id,
        horizon_slice,
        unnest(priced_points, max_depth := 2) as point_fields
    from aggregates
    where
        {{ is_trainable('outcome') }}
        and first_valid_time <= (
            select max(folds.train_end) from {{ ref('int_fold_training') }} as folds
        )
),

-- Only an observation beyond the limit can leave a need unmet.
needs as (
    select
        points.*,
        series.direction_sign,
        series.{{ get_priced_limit() }},
        series.mw_per_unit
    from points
    inner join {{ ref('int_priced_series') }} as series using (time_series_id)
    where
        {{ is_beyond('observed', get_priced_limit(), 'direction_sign') }}
        and points.valid_time - points.origin >= to_hours({{ costs.min_training_lead_hours }})
),

latest as (
    select * from ({{ select_training_points('needs') }})
    qualify row_number() over (
        partition by source_name, fold_id, time_series_id, valid_time
        order by origin desc, preference desc
    ) = 1
),

-- A calibrated variant's training forecasts are its parent's, repaired as this fold repairs them.
by_experiment as (
    select
        latest.*,
        experiments.experiment_name,
        experiments.experiment_name as variant_name
    from latest
    inner join experiments using (source_name, fold_id)
),

repaired as ({{ repair_points('by_experiment') }}),

risks as (
    select
        experiment_name,
        fold_id,
        percent,
        count(*) as n_needs,
        {{ compute_unmet_fraction('sum(least(procured_mwh, needed_mwh))', 'sum(needed_mwh)') }}
            as unmet_fraction
    from ({{ procure_at_every_level('repaired') }})
    group by experiment_name, fold_id, percent
),

fitted as (
    select
        experiment_name,
        fold_id,
        min(percent) filter (round(unmet_fraction, 10) <= {{ costs.max_unmet_fraction }})
            as lowest_safe
    from risks
    group by experiment_name, fold_id
),

chosen as (
    select
        experiment_name,
        fold_id,
        case
            when fitted.fold_id is null then {{ costs.default_percent }}
            else coalesce(fitted.lowest_safe, 99)
        end as fitted_percent,
        case
            when fitted.fold_id is null then 'no_training_forecasts'
            when fitted.lowest_safe is null then 'target_unreachable'
            else 'fitted'
        end as fit_status,
        experiment_name = '{{ costs.reference }}' as is_reference,
        if(is_reference, {{ costs.default_percent }}, fitted_percent) as percent
    from experiments
    left join fitted using (experiment_name, fold_id)
)

select
    chosen.*,
    coalesce(risks.n_needs, 0) as n_training_needs,
    risks.unmet_fraction as training_unmet_fraction
from chosen
left join risks using (experiment_name, fold_id, percent)
