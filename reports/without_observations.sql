-- For --no-observations. These views shadow the marts, so no query of the site sees what they drop.
--
-- Observations are not the only source of an observed value. A baseline's quantiles, a threshold
-- and a capacity are observations too, and a score divided by its normalised form is the capacity.
-- So every value in a series' own units is dropped, except the user's firm rating. Costs stay
-- only as totals over series: they measure power beyond a threshold that is not published.

create temporary macro is_unitless(metric_name) as
    metric_name in ('nmae', 'mase', 'spread_skill_ratio', 'picp', 'exceedance_rate', 'brier');

create temporary view fan_charts as from memory.fan_charts limit 0;

create temporary view cost_savings_by_series as from memory.cost_savings_by_series limit 0;

create temporary view series as
select * replace (
    null::double as effective_capacity_mw,
    null::double as historical_p90,
    null::double as historical_p98,
    null::double as historical_p99
)
from memory.series;

create temporary view population_metrics as
from memory.population_metrics where is_unitless(metric_name);

create temporary view level_scores as from memory.level_scores where is_unitless(metric_name);

create temporary view repair_effects as from memory.repair_effects where is_unitless(metric_name);

create temporary view contrast_differences as
select * replace (null::double as arm_mw, null::double as other_mw, null::double as difference_mw)
from memory.contrast_differences;

-- An example may quote a row of the input.
create temporary view data_issues as select * replace ('Left out' as example) from memory.data_issues;
