with ranked as (
    select * from {{ ref('leaderboard') }}
    where population = 'all' and status = 'ok'
)

select
    ranked.board,
    ranked.fold_id,
    ranked.horizon_slice,
    tags.tag_name,
    tags.tag_value,
    count(*) as n_experiments,
    {% for metric in list_ranked_metrics() %}
        avg(ranked.{{ metric.name }}) as {{ metric.name }},
    {% endfor %}
    avg(ranked.crps_skill) as crps_skill,
    arg_min(ranked.experiment_name, (ranked.rank_nmae, ranked.experiment_name))
        as best_experiment_name
from ranked
inner join {{ ref('experiment_tags') }} as tags on ranked.experiment_name = tags.experiment_name
group by all
order by all
