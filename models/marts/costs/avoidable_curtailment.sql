with periods as (
    select * from {{ ref('int_protocol_folds') }}
    where period != 'holdout'
),

ranked as (
    select * from {{ ref('int_priced_experiments') }}
    where status = 'ok'
),

own as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        sum(n_points) as n_points,
        sum(needed_mwh) as needed_mwh,
        sum(procured_mwh) as procured_mwh,
        sum(used_mwh) as used_mwh
    from {{ ref('int_cost_sums') }}
    where percent is null
    group by experiment_name, fold_id, time_series_id
),

sums as (
    select
        sums.*,
        periods.period,
        series.protocol_limit as limit_mw,
        -- An experiment plans nothing where it has no forecast, so all have the same need.
        max(sums.needed_mwh) over same_series as priced_needed_mwh,
        max(sums.n_points) over same_series as n_priced_points
    from own as sums
    inner join periods using (fold_id)
    inner join {{ ref('int_priced_series') }} as series using (time_series_id)
    semi join ranked using (experiment_name, fold_id)
    where series.is_in_protocol
    window same_series as (partition by sums.fold_id, sums.time_series_id)
),

-- What the plan misses is curtailed on the day, so only curtailing too much was avoidable.
totals as (
    select
        experiment_name,
        period,
        time_series_id,
        case when time_series_id is not null then any_value(limit_mw) end as limit_mw,
        sum(procured_mwh - used_mwh) filter (limit_mw is not null) as avoidable_mwh,
        sum(used_mwh) filter (limit_mw is not null) as foreseen_mwh,
        sum(priced_needed_mwh) filter (limit_mw is not null) as needed_mwh,
        cast(sum(if(limit_mw is null, 0, n_priced_points)) as bigint) as n_points
    from sums
    group by experiment_name, period, rollup (time_series_id)
)

select
    experiment_name,
    period,
    time_series_id,
    {{ select_setting('protocol_curtailment_price_gbp_per_mwh') }} * avoidable_mwh
        as avoidable_cost_gbp,
    {{ compute_unmet_fraction('foreseen_mwh', 'needed_mwh') }} as unmet_fraction,
    {{ select_setting('protocol_curtailment_price_gbp_per_mwh') }} * needed_mwh as perfect_cost_gbp,
    limit_mw,
    n_points,
    case when n_points = 0 then 'short_history' else 'ok' end as status
from totals
order by all
