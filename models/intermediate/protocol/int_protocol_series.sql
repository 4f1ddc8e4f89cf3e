{#- Words that mark a series as something other than a primary substation's demand. -#}
{% set other_kinds = 'bess|battery|batteries|storage|bsps?|gsps?|(bulk|grid) supply' %}

with series as (
    select
        *,
        lower(replace(concat_ws(' ', time_series_type, substation_type), '_', ' ')) as kind
    from {{ ref('int_series') }}
),

grouped as (
    select
        time_series_id,
        case
            when series_group is not null then series_group
            when coalesce(is_generator, regexp_matches(kind, '\b({{ get_generator_pattern() }})\b'))
                then null
            when regexp_matches(kind, '\b({{ other_kinds }})\b') then null
            when not has_year_before_scoring then 'short_history'
            when upper(units) in ('VA', 'KVA', 'MVA', 'GVA') then 'mva_only'
            else 'signed_mw'
        end as series_group,
        coalesce(is_exception, false) as is_exception,
        protocol_threshold,
        mw_per_unit
    from series
)

select
    *,
    -- The pooled scores that the series counts in.
    case
        when not is_exception and bool_or(is_exception) over (partition by series_group)
            then [series_group, series_group || '_without_exceptions']
        else [series_group]
    end as pools
from grouped
where series_group is not null
