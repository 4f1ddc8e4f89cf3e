{{ config(materialized='ephemeral') }}

with savings as (
    select
        savings.*,
        folds.role
    from {{ ref('int_cost_savings') }} as savings
    inner join {{ ref('int_folds') }} as folds on savings.fold_id = folds.fold_id
    -- The leaderboard has no scores for an unranked experiment.
    where savings.tau is not null
),

pooled as (
    select
        *,
        count(distinct fold_id) over (partition by board_fold_id, kind) as n_folds
    from savings
    cross join unnest([fold_id, 'all']) as boards (board_fold_id)
    where board_fold_id != 'all' or role = 'leaderboard'
),

-- A total that skipped a fold would not compare with the others.
by_kind as (
    select
        experiment_name,
        board_fold_id as fold_id,
        kind,
        {% for saving in ['net_saving_gbp', 'same_risk_saving_gbp'] %}
            case when count({{ saving }}) = max(n_folds) then sum({{ saving }}) end as {{ saving }},
        {% endfor %}
        case
            when count(cost_gbp) = max(n_folds)
                then sum(unmet_fraction * needed_mwh) / nullif(sum(needed_mwh), 0)
        end as unmet_fraction
    from pooled
    group by experiment_name, board_fold_id, kind
)

select
    'all' as board,
    fold_id,
    {{ unnest_with_all('windows.window_name') }} as horizon_slice,
    'all' as population,
    experiment_name,
{% for kind in ['flexibility', 'curtailment'] %}
    max(net_saving_gbp) filter (kind = '{{ kind }}') as {{ kind }}_saving_gbp,
    max(same_risk_saving_gbp) filter (kind = '{{ kind }}') as {{ kind }}_same_risk_saving_gbp,
    max(unmet_fraction) filter (kind = '{{ kind }}')
        as {{ kind }}_unmet_fraction{{ ',' if not loop.last }}
{% endfor %}
from by_kind
inner join {{ ref('int_decision_windows') }} as windows on windows.window_number = 1
group by experiment_name, fold_id, windows.window_name
