select
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(experiment_name) as experiment,
    dimension,
    if(dimension = 'lead_band', format_identifier(dimension_value), dimension_value) as label,
    cast(regexp_extract(dimension_value, '\d+') as integer) as position,
    round(columns(['nmae', 'nmae_skill', 'crps_skill']), 5)
from leaderboard_breakdowns
where dimension != 'series'
order by all
