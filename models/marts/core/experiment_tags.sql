select distinct
    tags.experiment_name,
    tags.tag_name,
    tags.tag_value
from {{ ref('stg_experiment_tags') }} as tags
semi join {{ ref('int_experiments') }} as experiments
    on tags.experiment_name = experiments.experiment_name
order by all
