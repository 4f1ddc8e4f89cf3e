{{ configure_partitions('int_history_batches', parents={
    'int_history': scope_by_series(),
    'int_fold_training': {'columns': ['fold_id', 'train_start', 'train_end']},
}) }}

with history as (
    select * from {{ ref('int_history') }}
),

training as (
    select * from {{ ref('int_fold_training') }}
),

-- The season is a day. For daily values it is a week, and for longer periods one step.
seasons as (
    select
        nominal_seconds,
        unnest({{ list_clock_shifts('nominal_seconds') }}) + to_seconds(case
            when nominal_seconds < 86400 then 86400
            when nominal_seconds = 86400 then 7 * 86400
            else nominal_seconds
        end) as season
    from (select distinct history.nominal_seconds from history)
),

lagged as (
    select
        history.*,
        history.time - seasons.season as naive_time
    from history
    inner join seasons using (nominal_seconds)
    where history.time <= (select max(training.train_end) from training)
)

select
    training.fold_id,
    lagged.time_series_id,
    avg(abs(lagged.power - naive.power)) as seasonal_naive_error,
    avg(abs(lagged.power)) as mean_magnitude
from lagged
inner join history as naive
    on
        lagged.time_series_id = naive.time_series_id
        and lagged.naive_time = naive.time
        and lagged.nominal_seconds = naive.nominal_seconds
inner join training
    on lagged.naive_time >= training.train_start and lagged.time <= training.train_end
group by training.fold_id, lagged.time_series_id
