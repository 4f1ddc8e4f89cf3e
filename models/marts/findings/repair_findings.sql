with effects as (
    select
        experiment_name,
        parent_name,
        repair,
        fold_id,
        horizon_slice,
        any_value(value_after / nullif(value_before, 0) - 1)
        filter (where metric_name = 'crps') as crps_change,
        any_value(printf('from %.2f to %.2f', value_before, value_after))
        filter (where metric_name = 'spread_skill_ratio') as ratio_change
    from {{ ref('repair_effects') }}
    group by all
)

select
    experiment_name,
    parent_name,
    fold_id,
    horizon_slice,
    crps_change,
    case
        when crps_change <= -0.0005 then 'better'
        when crps_change >= 0.0005 then 'worse'
        else 'unchanged'
    end as outcome,
    if(repair = 'inflated', 'Inflating ', 'Recalibrating ') || {{ quote_name('parent_name') }}
    || case outcome
        when 'better' then ' cuts its CRPS by ' || {{ format_percent('-crps_change') }}
        when 'worse' then ' raises its CRPS by ' || {{ format_percent('crps_change') }}
        else ' leaves its CRPS as it was'
    end || '.' as headline,
    'Its spread-skill ratio goes ' || ratio_change || ', where 1 is calibrated.' as detail
from effects
order by experiment_name, fold_id, horizon_slice
