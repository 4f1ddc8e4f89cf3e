with aggregates as not materialized (
    select * from {{ ref('int_score_aggregates') }}
    where outcome = 'scored'
)

select
    batches.*,
    experiments.has_quantile_members
from ({{ batch_aggregate_files('aggregates', can_share=false) }}) as batches
inner join {{ ref('int_experiments') }} as experiments
    on batches.partition_label = experiments.experiment_name
