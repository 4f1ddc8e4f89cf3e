{% set scores = list_protocol_scores() %}
{% set keys = 'experiment_name, period, series_group, time_series_id, slice' %}

with series as (
    select * from {{ ref('int_protocol_series') }}
),

by_mask as (
    select
        experiment_name,
        period,
        time_series_id,
        lead_band,
        population_mask,
        list(distinct origin_month) as months,
        {{ sum_aggregates(scores) }}
    from {{ convert_to_megawatts(ref('int_score_aggregates')) }}
    inner join {{ ref('int_protocol_folds') }} using (fold_id)
    group by experiment_name, period, time_series_id, lead_band, population_mask
),

by_series as (
    select
        experiment_name,
        period,
        time_series_id as member_id,
        slice,
        list_distinct(flatten(list(months))) as months,
        {{ regroup_scores(scores) }}
    from by_mask
    inner join {{ ref('int_protocol_slices') }} on {{ is_in_slice() }}
    group by experiment_name, period, time_series_id, slice
),

scopes as (
    select
        unnest(pools) as series_group,
        null as time_series_id,
        series.time_series_id as member_id
    from series
    union all
    select
        series_group,
        time_series_id,
        time_series_id as member_id
    from series
),

fitted as (
    select distinct
        experiment_name,
        period,
        time_series_id as member_id,
        true as is_fitted
    from by_mask
),

periods as (
    select distinct period from fitted
),

-- An arm is listed even where it has nothing. A series lists only its headline when empty.
expected as (
    select
        experiments.experiment_name,
        periods.period,
        scopes.*,
        slices.slice,
        slices.slice_order,
        availability.is_available
    from {{ ref('int_experiments') }} as experiments
    cross join periods
    cross join scopes
    cross join {{ ref('int_protocol_slices') }} as slices
    inner join {{ ref('int_population_availability') }} as availability
        on
            scopes.member_id = availability.time_series_id
            and slices.population = availability.population
),

pooled as (
    select
        {{ keys }},
        slice_order,
        bool_or(is_available) as is_available,
        count(is_fitted) > 0 as is_fitted,
        count(*) - count(is_fitted) as n_not_fitted,
        count(months) as n_series,
        list_distinct(flatten(list(months))) as months,
        {{ regroup_scores(scores) }}
    from expected
    left join fitted using (experiment_name, period, member_id)
    left join by_series using (experiment_name, period, member_id, slice)
    where time_series_id is null or slice = 'days_1_10' or months is not null
    group by {{ keys }}, slice_order
),

by_metric as (
    select
        {{ keys }},
        slice_order,
        n_series,
        n_not_fitted,
        months,
        case
            when not is_fitted then 'not_fitted'
            when n_points is null and not is_available then 'unavailable'
            when n_points is null then 'no_points'
        end as why_empty,
        n_quantile_crps is not null as has_all_levels,
        {{ unnest_protocol_metrics() }}
    from pooled
)

select
    {{ keys }},
    metric_name,
    total_points / n_normalised as value_points,
    total_mw / n_mw as value_mw,
    coalesce(n_normalised, n_mw, 0) as n_points,
    n_points < {{ get_definition('min_population_points') }} as is_thin,
    case
        when why_empty is not null then why_empty
        when value_points is not null then 'ok'
        when value_mw is not null then 'zero_capacity'
        when has_all_levels then 'short_history'
        else 'narrow_levels'
    end as status,
    n_series,
    n_not_fitted,
    list_min(months) as first_month,
    list_max(months) as last_month,
    len(months) as n_months,
    {{ get_group_caveat('series_group') }} as caveat,
    '{{ get_definition('protocol_version') }}' as protocol_version,
    slice_order
from by_metric
