select
    fold_id as given_fold_id,
    list(distinct time_series_id) as time_series_ids,
    list(distinct read_path) as read_paths,
    list(distinct fingerprint) as file_digests,
    max(last_valid_time) as last_valid_time,
    'the days with forecasts' as partition_label
from {{ ref('int_forecast_index') }}
where
    has_strays
    or fold_id = 'live' and last_valid_time >= (
        select fold_windows.reserved_from from {{ ref('int_fold_windows') }} as fold_windows
    )
group by fold_id
