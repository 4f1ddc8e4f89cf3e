select
    fits.* exclude (zero_capacity_series_id),
    case when isfinite(training.train_start) then training.train_start end as train_start,
    training.train_end
from {{ ref('int_repair_fits') }} as fits
inner join {{ ref('int_fold_training') }} as training using (fold_id)
-- Nothing is published until the inputs have passed their checks.
where not exists (select 1 from {{ ref('int_violations') }})
order by all
