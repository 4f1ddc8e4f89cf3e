select
    contrast_name,
    concat_ws(
        ' ',
        if(is_candidate, 'It gains but is not adopted, so it is a candidate.', null),
        if(is_winter_unconfirmed, 'It is winter-unconfirmed.', null),
        if(needs_serving_change, 'Porting it needs a change to the serving path.', null)
    ) as caveats,
    format(
        'The treatment wins at {} of {} series, with {} not fitted and short histories left out.',
        n_series_won, n_series_compared, n_series_not_fitted
    ) as series_finding
from {{ ref('adoption_verdicts') }}
order by contrast_name
