-- Check the forecast index as a whole, and give each live file its month.
insert into violations by name
with forms as (
    select experiment_name, representation, min(file) as file, sum(n_rows) as n_rows
    from forecast_index
    group by all
)

select
    'forecasts' as table_name,
    max(file) as file,
    'mixed_forms' as rule,
    sum(n_rows) as n_rows,
    format('the experiment {} has more than one form.', experiment_name) as problem,
    'It has '
    || string_agg(representation || ' rows in ' || forms.file, ' and ' order by representation)
    || '.' as example,
    'Give each form its own `experiment_name`. Fill every `ensemble_member` or '
    || '`quantile_level`, and leave `power_fcst` out of rows that have columns such as `p50`.'
        as remedy
from forms
group by experiment_name
having count(*) > 1;

insert into violations by name
select
    'forecasts' as table_name,
    file,
    'quantile_level' as column_name,
    'too_many_levels' as rule,
    sum(n_rows) as n_rows,
    format('there are {:,} quantile levels.', max(n_levels)) as problem,
    format(
        'The experiment {} is over the limit of {:,}.',
        min(experiment_name), getvariable('max_levels')
    ) as example,
    'Keep an evenly spaced subset.' as remedy
from forecast_index
where n_levels > getvariable('max_levels')
group by file;

insert into issues by name
select
    if(step_seconds is null, 'series_without_readings', 'forecasts_coarser_than_readings') as issue,
    'forecasts' as table_name,
    experiment_name,
    file,
    time_series_id,
    sum(n_input_rows) as n_rows,
    min('Series ' || time_series_id || if(step_seconds is null, '', format(
        ' is forecast every {0:g} minutes and read every {1:g}. '
        || 'If each forecast covers {0:g} minutes, set step_minutes: {0:g}',
        valid_step_seconds / 60, step_seconds / 60
    ))) as example
from forecast_index
left join series_steps using (time_series_id)
where
    step_seconds is null
    or (
        valid_step_seconds > longest_step_seconds
        and coalesce(max_stated_seconds, period_options.period_seconds) is null
    )
group by all;

insert into issues by name
with unforecast as (
    select time_series_id from series_steps
    anti join forecast_index using (time_series_id)
    where exists (from forecast_index)
),

-- Each is compared with every series that has no forecast, so only some are.
unknown as (
    select time_series_id as unknown_id, min(file) as unknown_file
    from forecast_index
    anti join series_steps using (time_series_id)
    group by time_series_id
    order by time_series_id
    limit 100
),

misspellings as (
    select
        time_series_id,
        unknown_id,
        unknown_file,
        damerau_levenshtein(lower(time_series_id), lower(unknown_id)) as distance
    from unforecast
    cross join unknown
    where
        distance <= least(2, length(time_series_id) // 4)
        or ltrim(time_series_id, '0') = ltrim(unknown_id, '0')
    qualify row_number() over (partition by time_series_id order by distance, unknown_id) = 1
)

select
    'series_without_forecasts' as issue,
    time_series_id,
    1 as n_rows,
    concat(
        'Series ' || time_series_id || ' has no forecast',
        '. "' || unknown_id || '" in ' || unknown_file || ' is likely a misspelling'
    ) as example
from unforecast
left join misspellings using (time_series_id);

create or replace view forecast_files as
with live_files as (
    select
        experiment_name,
        read_path,
        min(first_origin) as first_origin,
        max(last_origin) as last_origin
    from forecast_index
    where fold_id = 'live'
    group by experiment_name, read_path
),

-- Files whose origins overlap may hold members of one point, so they form a chain.
chained as (
    select
        *,
        first_origin <= max(last_origin) over (
            partition by experiment_name
            order by first_origin, read_path rows between unbounded preceding and 1 preceding
        ) as is_in_chain
    from live_files
),

live_months as (
    select
        read_path,
        max(case when is_in_chain is not true then date_trunc('month', first_origin) end)
            over (partition by experiment_name order by first_origin) as live_month
    from chained
)

select * exclude (valid_grid_us, min_stated_seconds, max_stated_seconds, period_options)
from forecast_index
left join live_months using (read_path);
