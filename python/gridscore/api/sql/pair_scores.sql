-- One pair's scores overall and by series, lead band and population, as means over series.
with losses as ({{ losses }}),

labelled as (
    select *, 'all' as dimension, 'all' as label from losses where is_block
    union all
    select *, 'series', time_series_id from losses where is_block
    union all
    select *, breakdown, part from losses where not is_block
),

series_scores as (
    select
        dimension,
        label,
        sum(loss) / sum(n_points) as series_score,
        sum(reference_loss) / sum(n_points) as series_reference_score,
        sum(n_points) as n_series_points
    from labelled
    group by dimension, label, time_series_id
)

select
    dimension,
    label,
    avg(series_score) as score,
    avg(series_reference_score) as reference_score,
    -- Rounding lets equal scores tie, and adding 0 removes a negative zero.
    round(score - reference_score, 12) + 0 as difference,
    case
        when difference < 0 then {{ pair.experiment_name }}
        when difference > 0 then {{ pair.reference_name }}
    end as winner_name,
    cast(sum(n_series_points) as bigint) as n_points,
    n_points < {{ get_definition('min_population_points') }} as is_thin
from series_scores
group by dimension, label
order by dimension, label
