with aggregates as (
    select * from {{ ref('int_user_aggregates') }}
),

-- A scored point can still have had rows skipped or corrected.
findings as (
    select
        experiment_name,
        given_fold_id,
        time_series_id,
        unnest([example, example, example, repeat_example], recursive := true) as example_fields,
        unnest([outcome, 'missing_member', 'crossing_quantiles', 'repeated_row']) as outcome,
        unnest([n_points, n_missing, n_crossing, n_repeats]) as n_occurrences,
        unnest([
            -- A repeat's example would show a reserved time, so those rows count as reserved.
            n_rows + if(outcome = 'reserved', n_repeats, 0),
            case when outcome = 'scored' then n_missing end,
            case when outcome = 'scored' then n_crossing end,
            case when outcome != 'reserved' then n_repeats end
        ]) as n_rows
    from aggregates
),

totals as (
    select
        experiment_name,
        outcome,
        given_fold_id,
        time_series_id,
        sum(n_occurrences) as n_points,
        sum(n_rows) as n_rows,
        min(struct_pack(time_series_id, origin, valid_time, given_fold_id, faulty_value))
            as first_occurrence
    from findings
    where n_rows > 0
    group by experiment_name, outcome, given_fold_id, time_series_id
),

by_series as (
    select
        *,
        'Series ' || time_series_id
        || strftime(first_occurrence.origin, ', origin %Y-%m-%d %H:%M')
        || strftime(first_occurrence.valid_time, ', valid time %Y-%m-%d %H:%M UTC')
        || coalesce(printf(', has the value %g', first_occurrence.faulty_value), '') as example
    from totals
),

-- The scorer has a row for each value, and a wide file has many values in a row.
sources as (
    select
        experiment_name,
        fold_id as given_fold_id,
        time_series_id,
        min(file) || if(min(file) = max(file), '', ' and others') as file,
        sum(n_input_rows) / sum(n_rows) as input_rows_per_value
    from {{ ref('stg_forecast_files') }}
    group by experiment_name, fold_id, time_series_id
),

counted as (
    select
        by_series.experiment_name,
        by_series.outcome,
        cast(sum(by_series.n_points) as bigint) as n_points,
        cast(sum(by_series.n_rows) as bigint) as n_rows,
        min(by_series.first_occurrence) as first_occurrence,
        arg_min(by_series.example, by_series.first_occurrence) as example,
        list(struct_pack(
            sources.file,
            by_series.time_series_id,
            by_series.example,
            n_rows := by_series.n_rows * case
                when by_series.outcome in ('missing_member', 'crossing_quantiles') then 1
                else sources.input_rows_per_value
            end
        )) as series_counts
    from by_series
    left join sources
        on
            by_series.experiment_name = sources.experiment_name
            and by_series.given_fold_id is not distinct from sources.given_fold_id
            and by_series.time_series_id = sources.time_series_id
    group by by_series.experiment_name, by_series.outcome
)

select
    counted.experiment_name,
    counted.outcome,
    counted.n_points,
    counted.n_rows,
    counted.first_occurrence.time_series_id,
    counted.example,
    counted.series_counts,
    (
        select array_to_string(list_sort(list_distinct(list(files.file)))[:3], ', ')
        from {{ ref('stg_forecast_files') }} as files
        where
            counted.experiment_name = files.experiment_name
            and counted.first_occurrence.time_series_id = files.time_series_id
            and counted.first_occurrence.given_fold_id is not distinct from files.fold_id
            and counted.first_occurrence.origin between files.first_origin and files.last_origin
            and counted.first_occurrence.valid_time
            between files.first_valid_time and files.last_valid_time
    ) as file
from counted
