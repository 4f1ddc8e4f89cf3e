{% set keys = get_diagnostic_keys() %}
{% set bottom, top = get_rank_level('rank - 1', 'n_members'), get_rank_level('rank', 'n_members') %}

with counts as (
    select {{ keys }}, ensemble_size as n_members, bin as rank, n_points as n_at_rank
    from {{ ref('int_board_counts') }}
    where statistic = 'rank'
),

totals as (
    select
        {{ keys }},
        n_members,
        sum(n_at_rank) as n_points
    from counts
    group by all
),

every_rank as (
    select
        {{ keys }},
        n_members,
        unnest(range(1, n_members + 2)) as rank,
        n_points
    from totals
)

select
    {{ keys }},
    n_members,
    cast(rank as integer) as rank,
    coalesce(counts.n_at_rank, 0) / every_rank.n_points as frequency,
    {{ get_member_level(top, 'n_members', 'has_quantile_members') }}
    - {{ get_member_level(bottom, 'n_members', 'has_quantile_members') }}
        as expected_frequency,
    cast(every_rank.n_points as bigint) as n_points
from every_rank
left join counts using ({{ keys }}, n_members, rank)
inner join {{ ref('int_experiments') }} using (experiment_name)
order by all
