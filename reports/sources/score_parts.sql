-- Each ranked experiment's pooled scores by lead band, population and series.
with parts as (
    select
        board,
        experiment_name,
        dimension,
        if(dimension = 'series', null, cast(regexp_extract(dimension_value, '\d+') as integer)) as position,
        dimension_value as part,
        if(dimension = 'series', time_series_name, format_identifier(dimension_value)) as label,
        is_thin,
        columns(['nmae', 'ncrps', 'ntwcrps', 'npinball'])
    from leaderboard_breakdowns
    left join series on dimension = 'series' and dimension_value = time_series_id
    where fold_id = 'all' and dimension in ('lead_band', 'series')
    union all by name
    select
        board,
        experiment_name,
        'population' as dimension,
        population as part,
        format_identifier(population) || if(is_diagnostic, ' (not for ranking)', '') as label,
        is_thin,
        columns(['nmae', 'ncrps', 'ntwcrps', 'npinball'])
    from leaderboard
    where fold_id = 'all' and horizon_slice = 'all' and population != 'all'
)

select
    get_url_key(experiment_name) as experiment,
    get_url_key(board) as board,
    get_url_key(metric_name) as metric,
    dimension,
    part,
    position,
    label,
    if(is_thin, 'few points', null) as note,
    format_points(score) as score
from parts
unpivot (score for metric_name in (nmae, ncrps, ntwcrps, npinball))
order by all
