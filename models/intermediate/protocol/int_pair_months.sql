{% set keys = 'experiment_name, other_name, period, time_series_id, origin_month, slice' %}

with by_slice as (
    select
        {{ keys }},
        {{ sum_aggregates(list_protocol_scores()) }}
    from {{ ref('int_shared_sums') }}
    inner join {{ ref('int_protocol_folds') }} as folds using (fold_id)
    inner join {{ ref('int_protocol_slices') }} on {{ is_in_slice() }}
    -- Earlier runs extend into a holdout, but do not count as one of its months.
    where period != 'holdout' or origin_month >= date_trunc('month', folds.val_start)
    group by {{ keys }}
),

by_metric as (
    select
        {{ keys }},
        {{ unnest_protocol_metrics() }}
    from {{ convert_to_megawatts('by_slice') }}
),

compared as (
    select
        own.experiment_name as arm_name,
        own.other_name,
        own.period,
        own.time_series_id,
        own.origin_month,
        own.slice,
        own.metric_name,
        own.n_normalised as n_points,
        own.total_points as arm_points,
        own.total_mw as arm_mw,
        coalesce(own.nominal_level * own.n_mw, other.total_points) as other_points,
        coalesce(own.nominal_level * own.n_mw, other.total_mw) as other_mw
    from by_metric as own
    inner join by_metric as other using (period, time_series_id, origin_month, slice, metric_name)
    where
        own.experiment_name = other.other_name
        and own.other_name = other.experiment_name
        and own.n_normalised > 0
)

-- Each role keeps only the rows that downstream models read.
select
    pairs.contrast_name,
    pairs.role,
    compared.*
from compared
inner join {{ ref('int_contrast_pairs') }} as pairs using (arm_name, other_name)
where
    case
        when pairs.role in ('reference', 'first_version')
            then compared.metric_name in (select metric_name from {{ ref('protocol_tolerances') }})
        when compared.slice != 'days_1_10' then false
        when pairs.role = 'nominal' then starts_with(compared.metric_name, 'coverage')
        else compared.metric_name = 'quantile_crps'
    end
    and (pairs.role = 'reference' or compared.period = 'scored')
