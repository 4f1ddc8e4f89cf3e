select
    experiment_name,
    format_identifier(period) as period,
    round(avoidable_cost_gbp) as avoidable_cost_gbp,
    unmet_fraction
from avoidable_curtailment
where time_series_id is null and status = 'ok'
order by all
