with counts as (
    select
        experiment_name,
        min(n_members) as min_members,
        max(n_members) as max_members,
        sum(n_members * n_points) / sum(n_points) as mean_members,
        count(distinct time_series_id) as n_series,
        cast(sum(n_points) as bigint) as n_points
    from {{ ref('int_member_counts') }}
    group by experiment_name
),

placed as (
    select experiment_name as placed_name from {{ ref('int_placed_experiments') }}
),

tag_values as (
    select
        experiment_name,
        tag_name,
        string_agg(tag_value, ', ' order by tag_value) as tag_value
    from {{ ref('experiment_tags') }}
    group by experiment_name, tag_name
),

tags as (
    select
        experiment_name,
        map_from_entries(list((tag_name, tag_value) order by tag_name)) as tags
    from tag_values
    group by experiment_name
)

select
    experiment_name,
    power_fcst_model_name,
    representation,
    is_baseline,
    is_built_in,
    is_origin_assumed,
    case
        when is_origin_assumed
            then
                'A forecast that gives no origin may have been issued later than '
                || 'assumed_lead_hours says, even after gate closure.'
    end as origin_caveat,
    parent_name,
    leakage_evidence is not null as is_leakage_suspected,
    leakage_evidence,
    has_quantile_members or placed_name is not null as has_placed_members,
    case
        when representation not in ('point', 'ensemble') then 'exact'
        when has_placed_members or max_members < {{ get_definition('min_fair_members') }}
            then 'plain'
        when min_members < {{ get_definition('min_fair_members') }} then 'mixed'
        else 'fair'
    end as crps_estimator,
    min_members,
    max_members,
    mean_members,
    coalesce(n_series, 0) as n_series,
    coalesce(n_points, 0) as n_points,
    cast(coalesce(to_json(tags.tags), '{}') as varchar) as tags
from {{ ref('int_experiments') }}
left join counts using (experiment_name)
left join {{ ref('int_leakage_suspects') }} using (experiment_name)
left join tags using (experiment_name)
left join placed on coalesce(parent_name, experiment_name) = placed_name
order by experiment_name
