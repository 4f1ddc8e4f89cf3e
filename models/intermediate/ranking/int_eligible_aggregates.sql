{{ config(materialized='ephemeral') }}

select
    aggregates.* exclude (points),
    row_sets.aggregate_id,
    row_sets.is_contested,
    row_sets.is_representative
from {{ ref('int_board_aggregates') }} as aggregates
inner join {{ ref('int_row_sets') }} as row_sets
    on
        aggregates.experiment_name = row_sets.experiment_name
        and {{ get_aggregate_id() }} = row_sets.aggregate_id
