-- The latest two windows side by side, for each board and each series.
with latest as (
    select
        experiment_name,
        board,
        horizon_slice,
        time_series_id,
        time_series_id is null as is_board,
        any_value(columns(['nmae', 'n_points', 'n_silent_series'])) filter (trailing_window = '24h') as "\0_24h",
        any_value(columns(['nmae', 'ncrps', 'nmbe', 'n_points'])) filter (trailing_window = '7d') as "\0_7d"
    from monitoring
    where is_latest
    group by experiment_name, board, horizon_slice, time_series_id
)

select
    get_url_key(experiment_name) as experiment,
    get_url_key(board) as board,
    get_url_key(horizon_slice) as horizon,
    experiment_name,
    time_series_name,
    round(columns('^(nmae|ncrps|nmbe)_'), 5),
    columns('^n_(points|silent_series)_'),
    headline,
    detail,
    get_outcome_concern(outcome) as concern
from latest
left join series using (time_series_id)
left join (select *, true as is_board from monitoring_findings) using (experiment_name, board, horizon_slice, is_board)
order by all
