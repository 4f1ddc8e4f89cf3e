{% macro get_forecast_width(values) -%}
    {{ compute_band_width(get_forecast_quantile(values, 10), get_forecast_quantile(values, 90)) }}
{%- endmacro %}


{#
    Apply each point's repair to the column `values`: centre + shift + scale * (value - centre).
    The centre is the mean for inflation, and the median for recalibration.

    `points` also has variant_name, time_series_id, horizon_slice, levels and the column `fold_id`.
    A point whose repair was not applied is returned unchanged.
#}
{% macro repair_points(points, values='given_values', fold_id='fold_id') -%}
    with centred as (
        select
            points.*,
            coalesce(fits.scale, 1) - 1 as stretch,
            coalesce(fits.shift * case fits.shift_unit
                when 'capacity' then capacities.capacity_mw
                when 'width' then {{ get_forecast_width(values) }}
            end, 0) as shift_mw,
            case
                when {{ has_no_spread(values, -1) }} then {{ get_item(values, 1) }}
                when fits.repair = 'inflated' then {{ average_list(values) }}
                else {{ get_forecast_quantile(values, 50) }}
            end as centre
        from {{ points }} as points
        left join {{ ref('int_repair_fits') }} as fits
            on
                points.variant_name = fits.experiment_name
                and points.{{ fold_id }} = fits.fold_id
                and points.horizon_slice = fits.horizon_slice
                and fits.status = 'ok'
        left join {{ ref('int_training_capacities') }} as capacities
            on
                points.{{ fold_id }} = capacities.fold_id
                and points.time_series_id = capacities.time_series_id
    ),

    moved as (
        select
            *,
            {{ map_list(values, 'item + shift_mw + stretch * (item - centre)') }}
                as moved_values
        from centred
    )

    -- Rounding can leave adjacent values out of order.
    select
        * except (stretch, shift_mw, centre, moved_values, {{ values }}),
        {{ sort_list('moved_values') }} as {{ values }}
    from moved
{%- endmacro %}


{# The partition's calibrated variant of these forecasts. A reserved window has a fit of its own. #}
{% macro repair_forecasts(forecasts) -%}
    with unrepaired as (
        select
            forecasts.*,
            cast({{ partition_value('experiment_name') }} as string) as variant_name,
            {{ get_horizon_slice(get_lead_microseconds('origin', 'valid_time')) }} as horizon_slice,
            coalesce(
                case
                    when fold_id is distinct from 'live'
                        then {{ get_reserved_window('valid_time') }}
                end,
                {{ get_scoring_fold('fold_id', 'origin', 'valid_time') }}
            ) as fit_fold_id
        from {{ forecasts }} as forecasts
        cross join {{ ref('int_fold_windows') }}
        where {{ get_length('sorted_values') }} > 0
    )

    select * except (variant_name, horizon_slice, fit_fold_id)
    from ({{ repair_points('unrepaired', values='sorted_values', fold_id='fit_fold_id') }})
{%- endmacro %}


{% macro get_repair_parents() %}
    {{ return({
        'int_fold_windows': {},
        'int_training_capacities': {},
        'int_repair_fits': {
            'columns': [
                'experiment_name', 'fold_id', 'horizon_slice', 'status', 'repair', 'shift',
                'shift_unit', 'scale',
            ],
            'scope': {'experiment_name': 'experiment_name'},
        },
    }) }}
{% endmacro %}
