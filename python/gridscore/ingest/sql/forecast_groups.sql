-- `forecast_groups` has one row for each file, experiment, fold, form and series of `typed_rows`.
create or replace table forecast_groups as
select
    file_index,
    experiment_name,
    fold_id,
    power_fcst_model_name,
    time_series_id,
    quantile_level,
    ensemble_member is not null as has_members,
    is_unaltered,
    is_valid,
    is_blank,
    sum(n_rows) as n_rows,
    sum(n_input_rows) as n_input_rows,
    min(ensemble_member) as min_member,
    max(ensemble_member) as max_member,
    min(power_fcst_init_time) as first_origin,
    max(power_fcst_init_time) as last_origin,
    min(valid_time) as first_valid_time,
    max(valid_time) as last_valid_time,
    min(stated_seconds) as min_stated_seconds,
    max(stated_seconds) as max_stated_seconds
from typed_rows
group by all;

create or replace table valid_groups as
select *, quantile_level is not null as has_levels
from forecast_groups
inner join files using (file_index)
where is_valid;
