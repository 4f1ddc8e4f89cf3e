-- Identities that hold on any data. Each row names one that is broken, and where.
{% set tolerance = '1e-9 * scale' %}

with metrics as (
    select * from {{ ref('forecast_metrics') }}
),

side_by_side as (
    select
        experiment_name,
        fold_id,
        time_series_id,
        horizon_slice,
        {% for name, param in [
            ('mae', 'all'), ('mae', 'mean'), ('pinball_loss', 'p50'),
            ('crps', 'all'), ('rmse', 'all'),
        ] %}
            max(case
                when metric_name = '{{ name }}' and metric_param = '{{ param }}' then metric_value
            end) as {{ name }}_{{ param }},
        {% endfor %}
        max(case when metric_name = 'twcrps' then metric_value end) as largest_twcrps,
        max(case when metric_name = 'crps' then n_points end) as n_points,
        -- Quantile forecasts whose levels stop short of p50 have no pinball loss there.
        max(case when metric_param = 'p50' and metric_name = 'pinball_loss' then n_points end)
            as n_medians,
        greatest(max(abs(metric_value)), 1e-300) as scale
    from metrics
    group by all
),

within_a_slice as (
    select
        side_by_side.experiment_name,
        side_by_side.time_series_id,
        case
            when n_medians = n_points and abs(mae_all - 2 * pinball_loss_p50) > {{ tolerance }}
                then 'MAE = 2 x pinball at p50'
            when experiments.representation = 'point' and abs(crps_all - mae_all) > {{ tolerance }}
                then 'CRPS = MAE at one member'
            when largest_twcrps > crps_all + {{ tolerance }} then 'twCRPS <= CRPS'
            when mae_mean > rmse_all + {{ tolerance }} then 'MAE of the mean <= RMSE'
        end as identity
    from side_by_side
    inner join {{ ref('int_experiments') }} as experiments
        on side_by_side.experiment_name = experiments.experiment_name
),

signed as (
    select
        *,
        case horizon_slice when 'all' then -n_points else n_points end as signed_points
    from side_by_side
),

across_slices as (
    select
        experiment_name,
        time_series_id,
        'slices add up to all' as identity
    from signed
    group by experiment_name, fold_id, time_series_id
    having
        sum(signed_points) != 0
        or abs(sum(signed_points * crps_all)) > sum(n_points * {{ tolerance }})
)

select * from within_a_slice
where identity is not null
union all
select * from across_slices
