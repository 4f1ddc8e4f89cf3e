{% set built_in = get_definition('producers').items() | selectattr('1.is_baseline') | list %}

with supplied as (
    select
        experiment_name,
        coalesce(min(power_fcst_model_name), experiment_name) as power_fcst_model_name,
        min(representation) as representation,
        list(distinct fold_id) as given_fold_ids,
        count(assumed_lead_seconds) > 0 as is_origin_assumed,
        -- In microseconds, the assumed leads that meet the gate of `days_ahead: 1`.
        list_sort(
            list(distinct assumed_lead_seconds * 1000000) filter (assumed_lead_seconds >= 86400)
        ) as next_day_leads,
        false as is_built_in
    from {{ ref('stg_forecast_files') }}
    group by experiment_name
),

baselines as (
    select
        unnest({{ quote_list(built_in | map('first')) }}) as experiment_name,
        unnest({{ quote_list(built_in | map(attribute='1.form')) }}) as representation
),

-- A calibrated variant that cannot be built is omitted here, and reported by int_repair_violations.
variants as (
    select
        requested.* exclude (setting_name, is_in_job),
        supplied.* exclude (experiment_name) replace (true as is_built_in)
    from {{ ref('int_requested_variants') }} as requested
    inner join supplied on requested.parent_name = supplied.experiment_name
    where
        requested.is_in_job
        and (requested.repair != 'inflated' or supplied.representation = 'ensemble')
        and requested.experiment_name not in (select others.experiment_name from supplied as others)
),

experiments as (
    select * from supplied
    union all by name
    select * from variants
    union all by name
    select
        experiment_name,
        case
            when experiment_name = 'xgboost_quantile' and exists (
                select 1 from {{ ref('stg_weather_forecasts') }}
            ) then 'ensemble_of_quantiles'
            else representation
        end as representation,
        experiment_name as power_fcst_model_name,
        false as is_origin_assumed,
        true as is_built_in
    from baselines
    where
        list_contains({{ select_setting('baselines') }}, experiment_name)
        and not list_contains({{ select_setting('exclude_experiments') }}, experiment_name)
        and experiment_name not in (select supplied.experiment_name from supplied)
),

tagged_as_quantiles as (
    select experiment_name
    from {{ ref('stg_experiment_tags') }}
    where tag_name = 'members' and lower(tag_value) = 'quantiles'
)

select
    *,
    cast(row_number() over (order by experiment_name) as integer) as experiment_number,
    experiment_name in (select baselines.experiment_name from baselines) as is_baseline,
    case
        when is_built_in and repair is null then experiment_name
        else
            if(repair is null, 'file_', 'repaired_')
            || if(representation in ('point', 'ensemble'), 'members', 'quantiles')
    end as producer,
    coalesce(parent_name, experiment_name) = 'climatology'
    or coalesce(parent_name, experiment_name)
    in (select tagged_as_quantiles.experiment_name from tagged_as_quantiles)
        as has_quantile_members
from experiments
