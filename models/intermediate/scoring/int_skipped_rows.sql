{{ config(materialized='view') }}

with outcomes as (
    select
        experiment_name,
        outcome,
        unnest(series_counts, recursive := true) as series_fields
    from {{ ref('int_row_outcomes') }}
    where outcome not in ('scored', 'final_test')
),

forecast_rows as (
    select
        outcome as issue,
        'forecasts' as table_name,
        experiment_name,
        file,
        time_series_id,
        n_rows,
        -- A reserved forecast's time must not appear in a mart.
        case outcome when 'reserved' then 'Series ' || time_series_id else example end as example
    from outcomes
    -- The rows of any other series are already counted, as series_without_readings.
    semi join {{ ref('stg_series_steps') }} using (time_series_id)
),

stray_observations as (
    select
        'stray_observation' as issue,
        'observations' as table_name,
        time_series_id,
        count(*) as n_rows,
        min('Series ' || time_series_id || strftime(time, ' at %Y-%m-%d %H:%M UTC')) as example
    from {{ ref('stg_observations') }}
    cross join {{ ref('int_plausible_period') }}
    where time < start_time or time >= end_time
    group by time_series_id
),

faulty_observations as (
    select
        'faulty_observation' as issue,
        'observations' as table_name,
        time_series_id,
        count(distinct time) as n_rows,
        min('Series ' || time_series_id || strftime(time, ' at %Y-%m-%d %H:%M UTC: ') || fault)
            as example
    from {{ ref('int_faulty_observations') }}
    where is_excluded and not is_reserved
    group by time_series_id
),

ineligible_series as (
    select
        'ineligible_series' as issue,
        'observations' as table_name,
        time_series_id,
        count(*) as n_rows,
        min('Series ' || time_series_id || ' in fold ' || fold_id || ': ' || status) as example
    from {{ ref('int_series_eligibility') }}
    where status != 'ok'
    group by time_series_id
),

unrepaired as (
    select
        'not_repaired' as issue,
        'forecasts' as table_name,
        fits.experiment_name,
        sum(aggregates.n_rows) as n_rows,
        min('Fold ' || fits.fold_id || ', ' || fits.horizon_slice || ': ' || fits.status) as example
    from {{ ref('int_repair_fits') }} as fits
    inner join {{ ref('int_generated_aggregates') }} as aggregates
        using (experiment_name, fold_id, horizon_slice)
    where fits.status != 'ok' and aggregates.outcome in ('scored', 'final_test')
    group by fits.experiment_name
),

issues as (
    select * from {{ ref('stg_input_issues') }}
    union all by name
    select * from forecast_rows
    union all by name
    select * from stray_observations
    union all by name
    select * from faulty_observations
    union all by name
    select * from ineligible_series
    union all by name
    select * from unrepaired
),

details as (
    select
        issue,
        table_name,
        experiment_name,
        file,
        time_series_id,
        cast(greatest(round(sum(n_rows)), 1) as bigint) as n_rows,
        min(example) as example
    from issues
    group by issue, table_name, experiment_name, file, time_series_id
)

select
    issue,
    table_name,
    experiment_name,
    cast(sum(n_rows) as bigint) as n_rows,
    case
        -- One example would hide the other columns and series. A misspelling has the longest text.
        when issue in ('ignored_column', 'series_without_forecasts')
            then
                array_to_string(list(example order by length(example) desc, example)[:10], '; ')
                || if(count(*) > 10, format('; and {:,} more', count(*) - 10), '')
        else min(example)
    end as example,
    list(struct_pack(file, time_series_id, n_rows, example)) as details
from details
group by issue, table_name, experiment_name
