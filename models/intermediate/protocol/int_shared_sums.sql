{{ config(materialized='ephemeral') }}

with whole_aggregates as (
    select
        experiment_name,
        matches.other_name,
        {{ get_aggregate_keys() }},
        aggregates.n_points,
    {% for score in list_protocol_scores() %}
        aggregates.sum_{{ score.name }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('int_arm_aggregates') }} as aggregates
    inner join {{ ref('int_pair_aggregates') }} as matches
        using (experiment_name, time_series_id, aggregate_id)
    where matches.is_whole
)

select * from whole_aggregates
union all by name
select * exclude (partition_file) from {{ ref('int_pair_point_sums') }}
