with series as (
    select * from {{ ref('int_series_costs') }}
    where status = 'ok'
),

energies as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        percent,
        sum(procured_mwh) as procured_mwh,
        sum(used_mwh) as used_mwh
    from {{ ref('int_cost_sums') }}
    group by experiment_name, fold_id, time_series_id, percent
)

-- A series that never exceeds its limit is listed too, at no cost.
select
    experiment_name,
    fold_id,
    series.kind,
    time_series_id,
    cast(percents.percent as integer) as percent,
    series.n_points,
    series.needed_mwh,
    coalesce(energies.procured_mwh, 0) as procured_mwh,
    coalesce(energies.used_mwh, 0) as used_mwh,
    coalesce({{ compute_cost_gbp('energies.procured_mwh', 'energies.used_mwh') }}, 0) as cost_gbp
from series
cross join range(1, 100) as percents (percent)
left join energies using (experiment_name, fold_id, time_series_id, percent)
