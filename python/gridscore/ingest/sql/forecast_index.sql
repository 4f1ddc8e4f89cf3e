-- The index rows of `located_groups`, whose `read_index` is an index into `read_paths`.
with contents as (
    select
        read_index,
        md5(string_agg(distinct fingerprint, '' order by fingerprint)) as fingerprint
    from located_groups
    group by read_index
),

sampled as (
    select distinct __path, power_fcst_init_time, epoch_us(valid_time) as valid_us
    from read_parquet(getvariable('read_globs'), hive_partitioning = false, filename = '__path')
    where file_row_number < 20000
),

gaps as (
    select
        __path,
        valid_us - lag(valid_us) over (partition by __path, power_fcst_init_time order by valid_us)
            as within_run,
        nullif(valid_us - lag(valid_us) over (partition by __path order by valid_us), 0)
            as across_runs
    from sampled
),

-- The least gap between the valid times of a run, among the first rows of each file.
steps as (
    select
        list_position(getvariable('read_paths'), __path) - 1 as read_index,
        coalesce(min(within_run), min(across_runs)) // 1000000 as valid_step_seconds
    from gaps
    group by __path
)

select
    min(file) || case count(distinct file)
        when 1 then ''
        else ' (and ' || count(distinct file) - 1 || ' more)'
    end as file,
    read_index,
    contents.fingerprint,
    experiment_name,
    fold_id,
    min(power_fcst_model_name) as power_fcst_model_name,
    case
        when has_members and has_levels then 'ensemble_of_quantiles'
        when has_members then 'ensemble'
        when has_levels then 'quantiles'
        else 'point'
    end as representation,
    time_series_id,
    sum(n_rows) as n_rows,
    sum(n_input_rows) as n_input_rows,
    min(min_member) as min_member,
    max(max_member) as max_member,
    nullif(count(distinct quantile_level), 0) as n_levels,
    getvariable('value_type') as value_type,
    min(first_origin) as first_origin,
    max(last_origin) as last_origin,
    min(first_valid_time) as first_valid_time,
    max(last_valid_time) as last_valid_time,
    steps.valid_step_seconds,
    min(min_stated_seconds) as min_stated_seconds,
    max(max_stated_seconds) as max_stated_seconds,
    round(cast(getvariable('assumed_lead_hours') as double) * 3600) as assumed_lead_seconds
from located_groups
inner join contents using (read_index)
left join steps using (read_index)
group by all;
