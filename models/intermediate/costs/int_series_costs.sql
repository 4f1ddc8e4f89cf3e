with experiments as (
    select * from {{ ref('int_priced_experiments') }}
),

own as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        sum(n_points) filter (percent is null) as n_points,
        min(first_day) as first_day,
        max(last_day) as last_day,
        max(last_valid_time) as last_valid_time,
        min(procurement_level) as procurement_level,
        sum(needed_mwh) filter (priced_day is not null) as needed_mwh,
        sum(procured_mwh) filter (priced_day is not null) as procured_mwh,
        sum(used_mwh) filter (priced_day is not null) as used_mwh
    from {{ ref('int_cost_sums') }}
    group by experiment_name, fold_id, time_series_id
),

-- Some ranked experiment has all the priced points.
shared as (
    select distinct on (fold_id, time_series_id)
        fold_id,
        time_series_id,
        cast(own.n_points as bigint) as n_points,
        own.first_day,
        own.last_day,
        own.last_valid_time,
        coalesce(own.needed_mwh, 0) as needed_mwh
    from own
    inner join experiments using (experiment_name, fold_id)
    where experiments.status = 'ok'
    order by fold_id asc, time_series_id asc, own.n_points desc, experiment_name asc
)

-- An experiment buys nothing where it has no forecast, so skipping a peak cannot pay.
select
    experiment_name,
    experiments.status,
    shared.*,
    series.* exclude (time_series_id),
    coalesce(own.n_points, 0) as n_forecast_points,
    own.procurement_level,
    greatest(0, shared.needed_mwh - coalesce(own.used_mwh, 0)) as unmet_mwh,
    coalesce({{ compute_cost_gbp('own.procured_mwh', 'own.used_mwh') }}, 0)
    + series.unmet_price_gbp_per_mwh * unmet_mwh as total_cost_gbp
from experiments
inner join shared using (fold_id)
inner join {{ ref('int_priced_series') }} as series using (time_series_id)
left join own using (experiment_name, fold_id, time_series_id)
where series.{{ get_priced_limit() }} is not null
