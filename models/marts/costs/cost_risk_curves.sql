select * from {{ ref('int_cost_risk_curves') }}
order by all
