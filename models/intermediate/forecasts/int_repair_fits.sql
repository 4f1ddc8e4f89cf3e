{% set rules = get_definition('repairs') %}
{% set slice_keys = 'parent_name, fold_id, horizon_slice' %}

with variants as (
    select * from {{ ref('int_experiments') }}
    where repair is not null
),

forecasts as not materialized (
    select * from {{ ref('int_training_forecasts') }}
),

requested_fits as (
    select distinct variants.experiment_name, variants.repair, {{ slice_keys }}
    from variants
    inner join {{ ref('int_user_aggregates') }} as aggregates
        on variants.parent_name = aggregates.experiment_name
    where aggregates.outcome in ('scored', 'final_test')
),

capacities as (
    select
        *,
        {{ digest_columns(['time_series_id']) }} as series_digest
    from {{ ref('int_training_capacities') }}
),

points as materialized (
    select
        * exclude (median_error, quantile_errors, width, preference),
        {{ digest_point() }} as point_digest
    from ({{ select_training_points('forecasts') }})
    inner join capacities using (fold_id, time_series_id)
    qualify row_number() over (
        partition by parent_name, fold_id, time_series_id, origin, valid_time
        order by preference desc
    ) = 1
),

-- Ordering by a digest of the keys draws the same sample on every run.
sums as (
    select
        {{ slice_keys }},
        count(capacity_mw) as n_training_points,
        count(distinct time_series_id) filter (capacity_mw is not null) as n_series,
        min(time_series_id) filter (capacity_mw is null) as zero_capacity_series_id,
        avg(variance / capacity_mw ** 2) as mean_variance,
        avg((mean_error / capacity_mw) ** 2) as mean_squared_error,
        min_by(
            struct_pack(given_fold_id, time_series_id, origin, valid_time, capacity_mw),
            {{ digest_integers('series_digest', 'point_digest') }},
            {{ rules.max_sample_points }}
        ) filter (capacity_mw is not null) as drawn
    from points
    group by {{ slice_keys }}
),

to_recalibrate as (
    select * from requested_fits
    where repair = 'recalibrated'
),

drawn as (
    select {{ slice_keys }}, unnest(drawn, recursive := true) as drawn_fields
    from sums
    semi join to_recalibrate using ({{ slice_keys }})
),

recalibrations as (
    select
        drawn.parent_name,
        drawn.fold_id,
        drawn.horizon_slice,
        fit_shift_and_scale(
            list(
                struct_pack(median_error, quantile_errors, width, capacity_mw)
                order by drawn.time_series_id, drawn.origin, drawn.valid_time
            ),
            {{ get_definition('delivery_percents') }}
        ) as fit
    from forecasts
    inner join drawn
        on
            forecasts.parent_name = drawn.parent_name
            and forecasts.given_fold_id is not distinct from drawn.given_fold_id
            and forecasts.time_series_id = drawn.time_series_id
            and forecasts.origin = drawn.origin
            and forecasts.valid_time = drawn.valid_time
    group by drawn.parent_name, drawn.fold_id, drawn.horizon_slice
),

with_status as (
    select
        *,
        repair = 'inflated' as is_inflated,
        {{ compute_spread_skill_ratio('mean_variance', 'mean_squared_error') }}
            as spread_skill_ratio,
        case
            when n_training_points is null then 'no_training_forecasts'
            when n_training_points = 0 then 'zero_capacity'
            when n_training_points < {{ select_setting('min_training_points') }}
                then 'too_few_points'
            when is_inflated and spread_skill_ratio = 0 then 'no_spread'
            when is_inflated and spread_skill_ratio is null then 'zero_error'
            when is_inflated then 'ok'
            -- A loss this small, as a share of capacity, is single-precision rounding.
            when fit.loss_before < 1e-7 then 'no_gain'
            when fit.loss_after < (1 - {{ rules.min_gain }}) * fit.loss_before then 'ok'
            else 'no_gain'
        end as status
    from requested_fits
    left join sums using ({{ slice_keys }})
    left join recalibrations using ({{ slice_keys }})
)

-- Rounding removes the effect of summation order, which would change the variants' cache keys.
select
    experiment_name,
    repair,
    {{ slice_keys }},
    status,
    round(case when status != 'ok' or is_inflated then 0 else fit.shift end, 9) as shift,
    case when status = 'ok' and not is_inflated then fit.shift_unit end as shift_unit,
    round(case
        when status != 'ok' then 1
        when is_inflated then 1 / spread_skill_ratio
        else fit.scale
    end, 9) as scale,
    coalesce(n_training_points, 0) as n_training_points,
    coalesce(if(is_inflated, n_training_points, len(drawn)), 0) as n_fitted_points,
    coalesce(n_series, 0) as n_series,
    zero_capacity_series_id,
    case when is_inflated then spread_skill_ratio end as training_spread_skill_ratio,
    case when not is_inflated then fit.loss_before end as training_loss_before,
    case when not is_inflated then fit.loss_after end as training_loss_after
from with_status
