with gains as (
    select * from {{ ref('int_contrast_gains') }}
),

differences as (
    select * from {{ ref('contrast_differences') }}
    where period = 'scored' and {{ is_deciding_group('series_group') }}
),

unmet as (
    select
        *,
        result = 'fail' and if_failed = 'rejected' as rejects,
        nullif(concat_ws(
            ', ', 'series ' || time_series_id, series_group, 'against ' || other_name,
            nullif(slice, 'days_1_10'), nullif(metric_name, 'quantile_crps')
        ), '') as subject
    from {{ ref('adoption_conditions') }}
    where if_failed is not null and result in ('fail', 'unchecked')
),

by_check as (
    select
        contrast_name,
        condition,
        rejects,
        min(check_number) as check_number,
        case result when 'fail' then 'Not met: ' else 'Not checked: ' end || requirement
        || coalesce(' (' || string_agg(distinct subject, '; ' order by subject) || ')', '')
        || '.' as sentence
    from unmet
    group by contrast_name, condition, rejects, requirement, result
),

-- The reason is the lack of a gain, or else the harm, or else every check that needs human review.
findings as (
    select
        contrast_name,
        bool_or(rejects) as is_rejected,
        bool_or(condition = 'gain') as lacks_gain,
        coalesce(
            string_agg(sentence, ' ' order by check_number)
            filter (where rejects and condition = 'gain'),
            string_agg(sentence, ' ' order by check_number) filter (where rejects),
            string_agg(sentence, ' ' order by check_number)
        ) as reason
    from by_check
    group by contrast_name
),

-- A leak in either arm voids the measured difference, whatever its sign.
leaks as (
    select
        contrast_name,
        string_agg(
            experiment_name || ' is suspected of leakage. ' || leakage_evidence,
            ' ' order by experiment_name
        ) || ' If every input was known at the origin, add the experiment to `leakage_allowlist`.'
            as leakage_reason
    from gains
    inner join {{ ref('int_leakage_suspects') }} on experiment_name in (treatment, reference)
    group by contrast_name
),

series_counts as (
    select
        contrast_name,
        count(case when difference_points < 0 then 1 end) as n_series_won,
        count(difference_points) as n_series_compared,
        count(*) - count(difference_points) as n_series_not_fitted,
        first(time_series_id order by difference_points desc, time_series_id asc)
        filter (where difference_points is not null) as worst_series_id
    from differences
    where role = 'reference' and scope = 'series' and slice = 'days_1_10'
    group by contrast_name
),

covered_bands as (
    select
        contrast_name,
        list_sort(list(distinct slice)) as bands
    from differences
    where role = 'reference' and list_contains({{ quote_list(list_headline_bands()) }}, slice)
    group by contrast_name
)

select
    contrast_name,
    case
        when findings.reason is null then 'adopted'
        when findings.is_rejected and leakage_reason is null then 'rejected'
        else 'needs-human'
    end as outcome,
    coalesce(not findings.lacks_gain and leakage_reason is null, false) as is_candidate,
    coalesce(leakage_reason, missing_levels_reason, findings.reason, 'Every condition holds.')
        as reason,
    '{{ get_definition('protocol_version') }}' as protocol_version,
    treatment,
    reference,
    tier,
    study_name,
    case
        when is_ablation then 'ablation'
        when len(target_series) > 0 then 'named_series'
        when target_slice is not null then 'subgroup'
        else 'general'
    end as path,
    nullif(array_to_string(target_series, ', '), '') as target_series,
    gain_slice,
    case
        when len(covered_bands.bands) = {{ list_headline_bands() | length }} then 'days_1_10'
        else array_to_string(covered_bands.bands, ', ')
    end as lead_band,
    n_arms,
    1 - 0.01e0 / n_arms as adoption_level,
    difference_points,
    difference_mw,
    adoption_low,
    adoption_high,
    ci_low,
    ci_high,
    minimum_gain_points,
    coalesce(n_points, 0) as n_points,
    coalesce(n_months, 0) as n_months,
    replicate_difference_points,
    coalesce(n_replicate_months, 0) as n_replicate_months,
    coalesce(n_series_won, 0) as n_series_won,
    coalesce(n_series_compared, 0) as n_series_compared,
    coalesce(n_series_not_fitted, 0) as n_series_not_fitted,
    worst_series_id,
    (acts_in_winter or gain_slice in ('cold_nights', 'economy_7')) and not winter_confirmed
        as is_winter_unconfirmed,
    needs_serving_change
from gains
left join findings using (contrast_name)
left join {{ ref('int_contrast_levels') }} using (contrast_name)
left join leaks using (contrast_name)
left join series_counts using (contrast_name)
left join covered_bands using (contrast_name)
order by contrast_name
