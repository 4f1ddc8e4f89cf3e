with by_level as (
    select
        {{ get_diagnostic_keys() }},
        unnest({{ get_definition('delivery_percents') }}) / 100 as quantile_level,
        unnest(share_below) as share_below,
        unnest(share_low) as share_low,
        unnest(share_high) as share_high,
        unnest(normal_quantile) as normal_quantile,
        unnest(worm) as worm,
        unnest(worm_low) as worm_low,
        unnest(worm_high) as worm_high,
        cast(n_untied as bigint) as n_points,
        n_weeks,
        lowest_level,
        highest_level
    from {{ ref('int_calibration_evidence') }}
    where n_untied > 0
)

select
    * exclude (lowest_level, highest_level),
    share_below between share_low and share_high as is_consistent,
    case when share_low is null then 'too_few_weeks' else 'ok' end as status
from by_level
-- A forecast is undefined beyond its outermost member or level.
where quantile_level between lowest_level - 1e-9 and highest_level + 1e-9
order by all
