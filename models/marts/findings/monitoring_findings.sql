with latest as (
    select
        experiment_name,
        board,
        horizon_slice,
        as_of,
        max(nmae) filter (where trailing_window = '24h') as nmae_24h,
        max(nmae) filter (where trailing_window = '7d') as nmae_7d,
        max(n_silent_series) filter (where trailing_window = '24h') as n_silent_series
    from {{ ref('monitoring') }}
    where is_latest and time_series_id is null
    group by all
)

select
    experiment_name,
    board,
    horizon_slice,
    if(n_silent_series > 0, 'silent', 'reporting') as outcome,
    concat(
        {{ quote_name('experiment_name') }},
        coalesce(
            ' erred by ' || {{ format_percent('nmae_24h') }} || ' of capacity', ' has no score'
        ),
        ' in the last 24 hours',
        ', against ' || {{ format_percent('nmae_7d') }} || ' over 7 days',
        '.'
    ) as headline,
    concat(
        'As of ', strftime(as_of, '%-d %B %Y, %H:%M UTC'), '. ',
        if(n_silent_series = 0, 'Every series had a', n_silent_series || ' series had no'),
        ' scored point in those 24 hours.'
    ) as detail
from latest
order by experiment_name, board, horizon_slice
