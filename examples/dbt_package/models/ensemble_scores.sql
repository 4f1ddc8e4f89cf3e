with ensembles as (
    select
        feeder,
        {{ gridscore.sort_list('list(load_mw)') }} as members
    from {{ ref('members') }}
    group by feeder
),

-- The macros take column names, so each value that they need gets a column first.
points as (
    select
        feeder,
        ensembles.members,
        len(ensembles.members) as n_members,
        observations.load_mw as observed,
        observations.limit_mw
    from ensembles
    inner join {{ ref('observations') }} as observations using (feeder)
),

summaries as (
    select
        *,
        {{ gridscore.linear_quantile('members', 'n_members', 10) }} as p10,
        {{ gridscore.linear_quantile('members', 'n_members', 90) }} as p90,
        {{ gridscore.count_items('members', 'item > limit_mw') }} / n_members as overload_chance
    from points
)

select
    feeder,
    {{ gridscore.fair_crps('members', 'n_members', 'observed') }} as crps,
    {{ gridscore.pinball_loss('observed', 'p90', 0.9) }} as pinball_p90,
    {{ gridscore.band_coverage('observed', 'p10', 'p90') }} as is_in_band,
    {{ gridscore.brier_score('overload_chance', gridscore.is_beyond('observed', 'limit_mw', 1)) }}
        as brier
from summaries
