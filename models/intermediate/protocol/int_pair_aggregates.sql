with sides as (
    select distinct
        unnest([arm_name, other_name]) as experiment_name,
        unnest([other_name, arm_name]) as other_name
    from {{ ref('int_contrast_pairs') }}
),

row_sets as (
    select
        experiment_name,
        time_series_id,
        aggregate_id,
        bit_xor(row_set_fingerprint) as fingerprint,
        sum(n_points) as n_points,
        list(distinct partition_file) as partition_files
    from {{ ref('int_arm_aggregates') }}
    group by experiment_name, time_series_id, aggregate_id
)

select
    sides.experiment_name,
    sides.other_name,
    list_sort([sides.experiment_name, sides.other_name]) as pair,
    own.time_series_id,
    own.aggregate_id,
    own.fingerprint = other.fingerprint as is_whole,
    own.n_points,
    case when is_whole then [] else own.partition_files end as partition_files,
    hash(row(pair, own.time_series_id)) as pair_series_id
from sides
inner join row_sets as own on sides.experiment_name = own.experiment_name
inner join row_sets as other
    on sides.other_name = other.experiment_name and own.aggregate_id = other.aggregate_id
