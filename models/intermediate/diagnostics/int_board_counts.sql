-- Exceedance rates of firm ratings differ too much to pool, so they stay per series.
with counts as (
    select
        *,
        case when statistic = 'firm_rating' then time_series_id end as rated_series_id
    from {{ ref('int_diagnostic_sums') }}
    where statistic != 'week'
)

select * from ({{ sum_by_board(
    'counts',
    sums={'n_points': 'sum', 'n_events': 'sum', 'sum_probability': 'sum'},
    by=['statistic', 'rated_series_id', 'ensemble_size', 'bin']
) }})
