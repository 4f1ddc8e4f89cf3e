{% set metrics = get_definition('ranked_metrics') %}
{% set view_keys = 'board, fold_id, horizon_slice, population' %}

with entries as (
    select
        {{ view_keys }},
        experiment_name,
        is_baseline,
        rank_crps,
        tail_verdict,
        coalesce(is_leakage_suspected, false) as is_suspected,
        unnest({{ metrics | map(attribute='name') | list }}) as metric_name,
        unnest([{{ metrics | map(attribute='name') | join(', ') }}]) as score,
        {% for name, column in {
            'rank': 'rank_%s', 'skill': '%s_skill',
            'ci_low': '%s_skill_ci_low', 'ci_high': '%s_skill_ci_high',
            'reason': 'confidence_set_reason_%s', 'is_in_set': 'in_confidence_set_%s',
        }.items() %}
            unnest([
                {% for metric in metrics %}
                    {{ column % metric.short_name }},
                {% endfor %}
            ]) as {{ name }},
        {% endfor %}
        is_thin
    from {{ ref('leaderboard') }}
    where status = 'ok'
),

leaders as (
    select
        {{ view_keys }},
        metric_name,
        count(*) as n_ranked,
        min(rank) filter (where not is_suspected) as best_rank,
        arg_min(experiment_name, (rank, rank_crps, experiment_name))
        filter (where not is_suspected) as winner_name,
        arg_min(experiment_name, (rank, rank_crps, experiment_name))
        filter (where not is_suspected and not is_baseline) as best_own_name,
        arg_min(experiment_name, (rank, rank_crps, experiment_name))
        filter (where not is_suspected and tail_verdict = 'reliable') as best_reliable_name
    from entries
    where rank is not null
    group by all
),

-- The confidence set is drawn against rank 1. Where a suspect has it, only pairs test the winner.
pairs as (
    select
        {{ view_keys }},
        metric_name,
        experiment_name,
        ci_low as pair_ci_low
    from {{ ref('comparisons') }}
    inner join leaders using (board, horizon_slice, metric_name)
    where fold_id = 'all' and population = 'all' and best_rank > 1 and reference_name = winner_name
),

rivals as (
    select
        *,
        experiment_name = winner_name as is_winner,
        -- The pair that holds the manual method has its interval in the other's row.
        experiment_name = if(winner_name = 'manual_heuristic', best_own_name, winner_name)
            as is_tested,
        case
            when is_winner then null
            when is_suspected then if(rank <= coalesce(best_rank, rank), 'suspected', null)
            when rank = best_rank then 'tied'
            when is_thin then 'not_tested'
            when best_rank = 1 and is_in_set then coalesce(reason, 'inconclusive')
            when best_rank = 1 and not is_in_set then 'worse'
            when pair_ci_low > 0 then 'worse'
            when pair_ci_low <= 0 then 'inconclusive'
            else 'not_tested'
        end as standing
    from entries
    inner join leaders using ({{ view_keys }}, metric_name)
    left join pairs using ({{ view_keys }}, metric_name, experiment_name)
    where rank is not null
)

select
    {{ view_keys }},
    metric_name,
    n_ranked,
    winner_name,
    max(score) filter (where is_winner) as score,
    max(skill) filter (where is_winner and winner_name != 'manual_heuristic') as skill,
    bool_or(is_winner and tail_verdict = 'overconfident') as has_overconfident_tails,
    best_reliable_name,
    best_own_name,
    max(score) filter (where experiment_name = best_own_name) as best_own_score,
    max(skill) filter (where experiment_name = best_own_name) as best_own_skill,
    max(ci_low) filter (where is_tested) as skill_ci_low,
    max(ci_high) filter (where is_tested) as skill_ci_high,
    {% for standing in ['tied', 'inconclusive', 'multiple_comparisons', 'suspected'] %}
        list_transform(
            list_sort(list((rank, experiment_name)) filter (where standing = '{{ standing }}')),
            lambda rival: rival[2]
        ) as {{ standing }}_names,
    {% endfor %}
    case
        when winner_name is null then 'no_winner'
        when is_thin then 'too_few_points'
        when tied_names is not null then 'tied'
        when coalesce(inconclusive_names, multiple_comparisons_names) is not null
            then 'inconclusive'
        when bool_and(standing = 'worse') filter (where not is_suspected) then 'clear'
        else 'not_tested'
    end as outcome,
    case
        when outcome in ('no_winner', 'too_few_points') then 'not_tested'
        when skill_ci_low > 0 then 'better'
        when skill_ci_high < 0 then 'worse'
        when skill_ci_low is not null or outcome = 'inconclusive' then 'inconclusive'
        when outcome != 'clear' then 'not_tested'
        when winner_name = 'manual_heuristic' and best_own_name is not null then 'worse'
        else 'better'
    end as significance
from rivals
group by
    {{ view_keys }}, metric_name, n_ranked, winner_name, best_own_name, best_reliable_name, is_thin
order by {{ view_keys }}, metric_name
