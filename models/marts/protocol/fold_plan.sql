with months as (
    select
        period,
        fold_id,
        val_start,
        unnest(generate_series(date_trunc('month', val_start), val_end, interval 1 month))
            as origin_month
    from {{ ref('int_protocol_folds') }}
    where period != 'holdout'
)

select
    months.period,
    months.fold_id,
    series.series_group,
    series.time_series_id,
    months.origin_month,
    {{ get_availability_cutoff('months.origin_month') }} as training_cut,
    months.origin_month >= context.cold_start_until as is_scored,
    case when is_scored then 'ok' else 'cold_start' end as status
from months
cross join {{ ref('int_protocol_series') }} as series
inner join {{ ref('int_series_origin_context') }} as context
    on series.time_series_id = context.time_series_id
order by all
