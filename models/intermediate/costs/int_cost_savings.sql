with curves as (
    select * from {{ ref('int_cost_risk_curves') }}
),

levels as (
    select * from {{ ref('int_procurement_levels') }}
),

priced as (
    select * from curves inner join levels using (experiment_name, fold_id)
    where is_priced
),

manual as (
    select * from priced
    where is_reference
),

steps as (
    select
        *,
        lag(cost_gbp, 1, 0) over by_level as riskier_cost_gbp,
        lag(round(unmet_fraction, 10), 1, 1) over by_level as riskier_fraction
    from curves
    window by_level as (partition by experiment_name, fold_id, kind order by tau)
),

-- Each curve's cost where it first leaves as little unmet as the manual method did.
at_manual_risk as (
    select
        steps.experiment_name,
        fold_id,
        kind,
        arg_min(
            steps.riskier_cost_gbp + (steps.cost_gbp - steps.riskier_cost_gbp) * coalesce(
                (steps.riskier_fraction - round(manual.unmet_fraction, 10))
                / nullif(steps.riskier_fraction - round(steps.unmet_fraction, 10), 0),
                0
            ),
            steps.tau
        ) as same_risk_cost_gbp
    from steps
    inner join manual using (fold_id, kind)
    where round(steps.unmet_fraction, 10) <= round(manual.unmet_fraction, 10)
    group by all
),

listed as (
    select
        net.*,
        priced.* exclude (experiment_name, fold_id, kind, needed_mwh, n_series, n_points),
        experiments.window_description,
        manual.cost_gbp as manual_cost_gbp,
        manual.unmet_fraction as manual_unmet_fraction,
        at_manual_risk.same_risk_cost_gbp,
        if(priced.is_reference, 'manual_method', priced.fit_status) as tau_status,
        case
            when net.board_status != 'ok' then net.board_status
            when net.manual_total_cost_gbp is null then 'no_reference'
            when net.needed_mwh = 0 then 'no_need'
            else 'ok'
        end as saving_status
    from {{ ref('int_net_savings') }} as net
    inner join {{ ref('int_priced_experiments') }} as experiments using (experiment_name, fold_id)
    left join priced using (experiment_name, fold_id, kind)
    left join at_manual_risk using (experiment_name, fold_id, kind)
    left join manual using (fold_id, kind)
)

select
    experiment_name,
    fold_id,
    kind,
    total_cost_gbp,
    net_saving_gbp,
    net_saving_ci_low,
    net_saving_ci_high,
    saving_status,
    manual_total_cost_gbp,
    perfect_total_cost_gbp,
    case
        when manual_total_cost_gbp - perfect_total_cost_gbp > 1e-6
            then net_saving_gbp / (manual_total_cost_gbp - perfect_total_cost_gbp)
    end as share_of_perfect_saving,
    influential_days,
    net_saving_other_days_gbp,
    peak_need_days,
    peak_need_fraction,
    net_saving_without_peak_days_gbp,
    optimal_level,
    procurement_level,
    needed_mwh,
    unmet_mwh,
    procurement_price_gbp_per_mwh,
    utilisation_price_gbp_per_mwh,
    unmet_price_gbp_per_mwh,
    window_description,
    first_day,
    last_day,
    priced_fraction,
    priced_need_fraction,
    forecast_fraction,
    n_series,
    n_points,
    tau,
    tau_status,
    if(tau_status in ('target_unreachable', 'no_training_forecasts'), tau_status, saving_status)
        as status,
    cost_gbp,
    procured_mwh,
    unmet_fraction,
    manual_cost_gbp,
    manual_unmet_fraction,
    {{ compute_perfect_cost_gbp('needed_mwh') }} as perfect_cost_gbp,
    max(same_risk_cost_gbp) filter (is_reference) over (partition by fold_id, kind)
    - same_risk_cost_gbp as same_risk_saving_gbp,
    training_unmet_fraction,
    coalesce(n_training_needs, 0) as n_training_needs
from listed
