-- The experiments and folds that may have a row which is not one period of the observations. The
-- index alone clears all others, so their rows are not read.
create or replace table unaligned_series as
select distinct experiment_name, fold_id, representation, time_series_id
from forecast_index
inner join step_spans using (time_series_id)
where
    period_options.is_energy
    or grid.step_seconds <> series_step_seconds
    or grid.timezone is not null
    or coalesce(min_stated_seconds, period_options.period_seconds) <> grid.step_seconds
    or max_stated_seconds <> grid.step_seconds
    or valid_grid_us % (grid.step_seconds * 1000000) <> 0
    or (epoch_us(first_valid_time) - epoch_us(grid.origin)) % (grid.step_seconds * 1000000) <> 0;

with span_digests as (
    select time_series_id, md5(string_agg(step_spans::varchar order by span_start)) as span_digest
    from step_spans
    semi join unaligned_series using (time_series_id)
    group by time_series_id
)

select
    { 'experiment_name': experiment_name, 'fold_id': fold_id, 'representation': representation }
        as group_key,
    list_sort(list(concat(fingerprint, span_digest))) as digests
from forecast_index
left join span_digests using (time_series_id)
where
    (experiment_name, coalesce(fold_id, ''), representation)
    in (select experiment_name, coalesce(fold_id, ''), representation from unaligned_series)
group by experiment_name, fold_id, representation
order by experiment_name, fold_id;
