{{ config(materialized='ephemeral') }}

with contrasts as (
    select * from {{ ref('stg_contrasts') }}
),

differences as (
    select * from {{ ref('int_contrast_differences') }}
    where role = 'reference' and metric_name = 'quantile_crps'
),

-- A run that extends into a window, or a window's last few days, would count as a whole month.
replicate_window as (
    select round(sum(epoch(val_end) - epoch(val_start)) / 86400 / (365.25 / 12)) as n_months
    from {{ ref('int_folds') }}
    where role = 'replicate'
),

-- A gain is judged on the named series, or else on the signed-MW group.
target_differences as (
    select differences.*
    from differences
    inner join contrasts using (contrast_name)
    where
        differences.slice in (contrasts.gain_slice, 'days_1_10')
        and case
            when len(contrasts.target_series) > 0 then differences.scope = 'targets'
            else differences.scope = 'group' and differences.series_group = 'signed_mw'
        end
)

select
    contrasts.*,
    tiers.minimum_gain_points,
    case when len(contrasts.target_series) = 0 then 'signed_mw' end as gain_group,
    -- An ablation of a costly component only needs to show no harm.
    contrasts.is_ablation and tiers.minimum_gain_points > 0 as is_simplification,
    scored.difference_points,
    scored.difference_mw,
    scored.adoption_low,
    scored.adoption_high,
    scored.ci_low,
    scored.ci_high,
    scored.upper_95,
    scored.n_points,
    scored.n_series,
    scored.n_months,
    replicate.difference_points as replicate_difference_points,
    case
        when replicate_year.n_months > replicate_window.n_months
            then cast(replicate_window.n_months as bigint)
        else replicate_year.n_months
    end as n_replicate_months
from contrasts
cross join replicate_window
inner join {{ select_current_rules(ref('protocol_tiers')) }} as tiers using (tier)
{% for alias, period, slice in [
    ('scored', 'scored', 'contrasts.gain_slice'),
    ('replicate', 'replicate', 'contrasts.gain_slice'),
    ('replicate_year', 'replicate', "'days_1_10'"),
] %}
    left join target_differences as {{ alias }}
        on
            contrasts.contrast_name = {{ alias }}.contrast_name
            and {{ alias }}.period = '{{ period }}'
            and {{ alias }}.slice = {{ slice }}
{% endfor %}
