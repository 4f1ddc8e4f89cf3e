with facts (experiment_name, position, fact, value) as (
    select experiment_name, 1, 'Model', power_fcst_model_name from experiments
    union all
    select experiment_name, 2, 'Form', format_identifier(representation) from experiments
    union all
    select experiment_name, 3, 'Members', concat(min_members, ' to ' || nullif(max_members, min_members))
    from experiments
    where representation = 'ensemble'
    union all
    select experiment_name, 4, 'CRPS estimator', crps_estimator from experiments
    union all
    select experiment_name, 5, 'Tag: ' || tag_name, string_agg(tag_value, ', ' order by tag_value)
    from experiment_tags
    group by experiment_name, tag_name
)

select get_url_key(experiment_name) as experiment, position, fact, value
from facts
order by all
