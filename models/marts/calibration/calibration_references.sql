with simulated as (
    select * from {{ ref('int_calibration_simulated') }}
)

select
    cast(metric_name as varchar) as metric_name,
    cast(metric_param as varchar) as metric_param,
    cast(n_members as integer) as n_members,
    cast(distribution as varchar) as distribution,
    case metric_name
        when 'picp' then {{ picp_reference('n_members', 'lower_level', 'upper_level') }}
        when 'exceedance_rate' then {{ exceedance_reference('n_members', 'upper_level') }}
        else expected_value
    end as analytic_value,
    monte_carlo_value,
    standard_error,
    n_trials
from simulated
