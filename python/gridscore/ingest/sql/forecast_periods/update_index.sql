-- Point the index rows of one group at the rewritten files in the cache entry `entry`.
update forecast_index
set
    read_path = getvariable('entry') || '/' || index_updates.file_index || '.parquet',
    fingerprint = md5(getvariable('key') || old_fingerprint || index_updates.file_index),
    n_rows = coalesce(index_updates.n_rows, 0),
    n_input_rows = index_updates.n_input_rows,
    first_origin = index_updates.first_origin,
    last_origin = index_updates.last_origin,
    first_valid_time = index_updates.first_valid_time,
    last_valid_time = index_updates.last_valid_time
from index_updates
where
    experiment_name = getvariable('experiment_name')
    and fold_id is not distinct from getvariable('fold_id')
    and representation = getvariable('representation')
    and fingerprint = old_fingerprint
    and forecast_index.time_series_id = index_updates.time_series_id;
