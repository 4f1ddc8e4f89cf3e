-- The session settings, and the tables that the other scripts fill.
set TimeZone = 'UTC';
set enable_progress_bar = false;

create table violations (
    table_name varchar,
    file varchar,
    column_name varchar,
    rule varchar,
    n_rows bigint,
    problem varchar,
    example varchar,
    remedy varchar,
    -- The lines of gridscore.yml that would read every file that needs a setting.
    advice varchar
);

create table issues (
    issue varchar,
    table_name varchar,
    experiment_name varchar,
    n_rows bigint,
    example varchar,
    file varchar,
    time_series_id varchar
);

create table input_files (table_name varchar, file varchar, fingerprint varchar, n_bytes bigint);

-- One row for each stretch of a series that has one step. See periods/grids.sql.
create table step_spans (
    time_series_id varchar,
    span_start timestamp,
    span_end timestamp,
    observation_step_seconds bigint,
    series_step_seconds bigint,
    own_timezone varchar,
    is_start_labelled boolean,
    is_averaged boolean,
    is_regular boolean,
    grid struct(step_seconds bigint, origin timestamp, timezone varchar)
);

create view series_steps as
select
    time_series_id,
    any_value(series_step_seconds) as step_seconds,
    max(grid.step_seconds) as longest_step_seconds,
    case
        when min(grid.step_seconds) < longest_step_seconds
            then list(
                struct_pack(span_start := span_start, step_seconds := grid.step_seconds)
                order by span_start
            )
    end as step_changes
from step_spans
group by time_series_id;

create table averaged_observations (
    time_series_id varchar,
    time timestamp,
    power double,
    period_end timestamp,
    weight double
);

create table forecast_index (
    file varchar,
    read_path varchar,
    fingerprint varchar,
    experiment_name varchar,
    fold_id varchar,
    power_fcst_model_name varchar,
    representation varchar,
    time_series_id varchar,
    n_rows bigint,
    -- The rows of the input files, each of which may hold many of `n_rows`.
    n_input_rows bigint,
    min_member bigint,
    max_member bigint,
    n_levels bigint,
    value_type varchar,
    first_origin timestamp,
    last_origin timestamp,
    first_valid_time timestamp,
    last_valid_time timestamp,
    valid_step_seconds bigint,
    valid_grid_us bigint,
    min_stated_seconds bigint,
    max_stated_seconds bigint,
    period_options struct(
        is_start_labelled boolean,
        is_energy boolean,
        is_origin_derived boolean,
        is_origin_shifted boolean,
        period_seconds bigint
    ),
    assumed_lead_seconds bigint
);

-- The files of the batch that is being read.
create table files (
    file_index ubigint,
    file varchar,
    path varchar,
    stem varchar,
    fingerprint varchar,
    constants json
);
