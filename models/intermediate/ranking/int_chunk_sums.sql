{{ config(materialized='view') }}

-- Where every experiment has all of a score aggregate's points or none, the aggregate is a single
-- chunk.
with whole_aggregates as (
    select
        aggregates.experiment_name,
        row_sets.aggregate_id as chunk_id,
        {{ get_aggregate_keys() }},
        aggregates.is_window,
        aggregates.first_valid_time,
        aggregates.last_valid_time,
        aggregates.n_points,
        aggregates.n_tail_events,
        aggregates.row_set_fingerprint,
    {% for score in list_headline_scores() %}
        aggregates.sum_{{ score.name }}{{ ',' if not loop.last }}
    {% endfor %}
    from {{ ref('int_board_aggregates') }} as aggregates
    inner join {{ ref('int_row_sets') }} as row_sets
        on
            aggregates.experiment_name = row_sets.experiment_name
            and {{ get_aggregate_id() }} = row_sets.aggregate_id
    where not row_sets.is_contested
)

select * from whole_aggregates
union all by name
select * exclude (partition_file) from {{ ref('int_contested_sums') }}
