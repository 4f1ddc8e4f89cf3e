-- One pair's sums on their shared points: the board's if both are ranked, and otherwise all.
-- A mart of every pair would grow as experiments squared times series, so this runs on demand.
-- `pair` maps the key columns of `comparisons` to SQL literals.
with ranked_pair as (
    select any_value(row_set_id) as row_set_id
    from {{ ref('comparisons') }}
    where {% for column in pair %}{{ column }} = {{ pair[column] }} and {% endfor %}true
),

losses as (
    select *, sum_{{ metric_name }} as loss, n_{{ metric_name }} as n_scored
    from {{ ref('head_to_head_sums') }}
    cross join ranked_pair
    where
        experiment_name in ({{ pair.experiment_name }}, {{ pair.reference_name }})
        and {{ pair.board }} in (time_series_type, 'all')
        and {{ pair.horizon_slice }} in (
            horizon_slice,
            -- A decision window is no part of `all`.
            case when horizon_slice in {{ get_definition('horizon_slices') | list }} then 'all' end
        )
        and n_scored > 0
        and (row_set_id is null or list_contains(row_set_ids, row_set_id))
)

select
    breakdown,
    part,
    time_series_id,
    breakdown in ('month', 'week') as is_block,
    sum(experiment.loss) as loss,
    sum(reference.loss) as reference_loss,
    cast(sum(experiment.n_scored) as bigint) as n_points
from losses as experiment
inner join losses as reference using (pattern_id, time_series_id, breakdown, part)
where
    experiment.experiment_name = {{ pair.experiment_name }}
    and reference.experiment_name = {{ pair.reference_name }}
group by breakdown, part, time_series_id
