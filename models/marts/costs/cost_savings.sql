select * from {{ ref('int_cost_savings') }}
order by fold_id, kind, total_cost_gbp, experiment_name
