with recursive headlines as (
    select * from {{ ref('contrast_differences') }}
    where
        role = 'reference' and scope = 'group' and series_group = 'signed_mw'
        and {{ is_protocol_headline() }}
),

-- A targeted gain is logged as it shows in the group's headline, so that the gains add up.
adoptions as (
    select
        contrast_name,
        verdicts.treatment,
        verdicts.reference,
        verdicts.is_winter_unconfirmed,
        -max(case when period = 'scored' then headlines.difference_points end) as scored_gain,
        -max(case when period = 'replicate' then headlines.difference_points end) as replicate_gain
    from {{ ref('adoption_verdicts') }} as verdicts
    left join headlines using (contrast_name)
    where verdicts.outcome = 'adopted'
    group by all
),

-- Each adoption builds on the one whose treatment is its reference.
chains as (
    select
        *,
        [reference, treatment] as versions,
        scored_gain as cumulative_scored_gain,
        replicate_gain as cumulative_replicate_gain
    from adoptions
    union all
    select
        adoptions.*,
        list_append(chains.versions, adoptions.treatment) as versions,
        chains.cumulative_scored_gain + adoptions.scored_gain as cumulative_scored_gain,
        chains.cumulative_replicate_gain + adoptions.replicate_gain as cumulative_replicate_gain
    from chains
    inner join adoptions on chains.treatment = adoptions.reference
    where not list_contains(chains.versions, adoptions.treatment)
)

select
    versions[1] as first_version,
    len(versions) as version_number,
    contrast_name,
    treatment,
    reference,
    scored_gain as scored_gain_points,
    replicate_gain as replicate_gain_points,
    cumulative_scored_gain as cumulative_scored_gain_points,
    cumulative_replicate_gain as cumulative_replicate_gain_points,
    (version_number - 1) % 5 = 0 as is_ablation_due,
    case when is_winter_unconfirmed then 'winter-unconfirmed' end as note
from chains
qualify row_number() over (partition by contrast_name order by len(versions) desc, versions asc) = 1
order by first_version, version_number, contrast_name
