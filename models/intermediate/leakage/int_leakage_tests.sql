{{ configure_partitions('int_leakage_partitions', parents={
    'int_score_aggregates': scope_by_files(),
    'int_observations_flagged': dict(
        get_observation_parents().int_observations_flagged,
        scope={'series_number': 'series_numbers', 'time': [none, 'last_time']}
    ),
    'stg_settings': {'columns': ['local_timezone', 'job']},
}) }}

{% set max_points, block_points = 6000, 336 %}

with samples as (
    select
        *,
        row_number() over () as sample_number,
        hash(row(experiment_name, time_series_id, horizon_slice)) as sample_key
    from (select unnest({{ partition_value('samples') }}, max_depth := 2) as sample_fields)
),

points as (
    select
        hash(row(experiment_name, time_series_id, horizon_slice)) as sample_key,
        fold_id,
        unnest(points, max_depth := 2) as point_fields
    from {{ ref('int_score_aggregates') }}
    where {{ is_among('experiment_name, time_series_id, horizon_slice',
        'experiment_name, time_series_id, horizon_slice', 'samples') }}
),

-- The earliest run has the most observations between its origin and the valid time.
medians as (
    select
        samples.sample_number,
        points.valid_time,
        min(points.origin) as origin,
        arg_min(points.observed + points.median_error, points.origin) as median
    from points
    inner join samples using (sample_key)
    where
        list_contains(samples.fold_ids, points.fold_id)
        and (points.origin < points.valid_time or samples.has_zero_lead)
    group by samples.sample_number, points.valid_time
),

-- Blocks of consecutive valid times, spread evenly over the sample.
thinned as (
    select * from medians
    qualify
        row_number() over (partition by sample_number order by valid_time)
        // {{ block_points }}
        % ceil(count(*) over (partition by sample_number) / {{ max_points }})
        = 0
),

point_lists as (
    select
        sample_number,
        list(struct_pack(
            seconds := epoch(valid_time),
            local_seconds := epoch(timezone(
                {{ select_setting('local_timezone') }}, timezone('UTC', valid_time)
            )),
            lead_seconds := epoch(valid_time) - epoch(origin),
            median := median
        )) as sample_points
    from thinned
    group by sample_number
),

observation_lists as (
    select
        time_series_id,
        list(struct_pack(seconds := epoch(time), power := power)) as observations
    from {{ ref('int_observations_flagged') }}
    semi join samples using (time_series_id)
    where not is_reserved or {{ select_setting('job.reads_reserved') }}
    group by time_series_id
),

tests as materialized (
    select
        experiment_name,
        time_series_id,
        horizon_slice,
        fold_ids,
        detect_leakage(sample_points, observations) as result
    from samples
    inner join point_lists using (sample_number)
    inner join observation_lists using (time_series_id)
    where len(sample_points) >= {{ get_definition('min_population_points') }}
)

select
    * exclude (result),
    unnest(result) as result_fields
from tests
