-- Only each experiment's five best and five worst series. Without a manual method, by error alone.
with ranked as (
    select
        *,
        row_number() over (same_experiment order by nmae_skill desc, nmae, dimension_value)
            as position,
        count(*) over same_experiment as n_ranked
    from leaderboard_breakdowns
    where dimension = 'series' and nmae is not null
    window same_experiment as (partition by board, fold_id, experiment_name)
)

select
    get_url_key(board) as board,
    get_url_key(fold_id) as fold,
    get_url_key(experiment_name) as experiment,
    position,
    time_series_name,
    time_series_type,
    round(columns(['nmae', 'nmae_skill', 'crps_skill']), 5)
from ranked
inner join series on dimension_value = time_series_id
where position <= 5 or position > n_ranked - 5
order by all
