-- The closed forms are exact for uniform draws and for the demonstrations. Sampling error exceeds
-- seven standard errors about once in 10^11 rows, so there are no spurious failures.
select *
from {{ ref('calibration_references') }}
where
    (distribution = 'uniform' or metric_name not in ('picp', 'exceedance_rate'))
    and not abs(monte_carlo_value - analytic_value) <= 7 * standard_error
