{{ configure_partitions('int_pair_partitions', parents={
    'int_score_aggregates': scope_by_files(where=has_protocol_scores()),
    'int_pair_aggregates': {
        'columns': ['experiment_name', 'other_name', 'time_series_id', 'aggregate_id'],
        'where': 'not is_whole',
        'scope': {'pair_series_id': 'pair_series_ids'},
    },
}) }}

with matches as (
    select * from {{ ref('int_pair_aggregates') }}
),

aggregates as (
    select
        *,
        {{ get_aggregate_id() }} as aggregate_id
    from {{ ref('int_score_aggregates') }}
    where {{ is_among(
        'experiment_name, ' ~ get_aggregate_id(), 'experiment_name, aggregate_id', 'matches'
    ) }}
),

unnested as (
    select
        experiment_name,
        matches.other_name,
        {{ get_aggregate_keys() }},
        {{ get_shape_keys() }},
        unnest(aggregates.points, max_depth := 2) as point_fields
    from aggregates
    inner join matches using (experiment_name, time_series_id, aggregate_id)
),

points as (
    select
        *,
        hash(hash(fold_id, time_series_id, origin, valid_time)) as point_id
    from unnested
)

select
    experiment_name,
    other_name,
    {{ get_aggregate_keys() }},
    count(*) as n_points,
    {{ sum_scores(list_contrast_scores()) }}
from points
where
    {{ is_among(
        'experiment_name, other_name, point_id', 'other_name, experiment_name, point_id', 'points'
    ) }}
group by experiment_name, other_name, {{ get_aggregate_keys() }}, {{ get_shape_keys() }}
