with rules as (
    select * from {{ select_current_rules(ref('protocol_checks')) }}
),

measurements as (
    {% for part in ['gain', 'harm', 'control', 'standing'] %}
        select * from {{ ref('int_' ~ part ~ '_checks') }}
        {{ 'union all by name' if not loop.last }}
    {% endfor %}
),

compared as (
    select
        measurements.* replace (
            {{ round_difference('bound') }} as bound,
            coalesce(is_deciding, true) as is_deciding
        ),
        case rules.comparison
            when '<' then measured < {{ round_difference('bound') }}
            when '<=' then measured <= {{ round_difference('bound') }}
            when '>=' then measured >= {{ round_difference('bound') }}
        end as holds
    from measurements
    inner join rules using (check_name)
),

decided as (
    select
        *,
        case
            when is_not_applicable then 'not_applicable'
            when not holds and is_overruled then 'overruled'
            when not holds then 'fail'
            when holds is null or lacks_input then 'unchecked'
            else 'pass'
        end as result
    from compared
),

-- Of a study's arms that meet every other check, only the one that gains most is adopted.
study_ranks as (
    select
        contrast_name,
        'best_of_study' as check_name,
        row_number() over (partition by study_name order by difference_points, contrast_name)
            as measured,
        1 as bound,
        true as is_deciding,
        case when measured = 1 then 'pass' else 'fail' end as result
    from {{ ref('int_contrast_gains') }}
    where
        study_name is not null
        and contrast_name not in (
            select decided.contrast_name from decided
            where decided.is_deciding and decided.result in ('fail', 'unchecked')
        )
),

checks as (
    select * from decided
    union all by name
    select * from study_ranks
)

select
    contrast_name,
    cast(row_number() over (
        partition by contrast_name
        order by
            precedence asc, is_deciding desc, series_group desc, period desc, slice_order asc,
            metric_name asc, time_series_id asc, other_name asc
    ) as integer) as check_number,
    condition_number,
    condition,
    check_name,
    requirement,
    period,
    series_group,
    time_series_id,
    other_name,
    slice,
    metric_name,
    measured,
    comparison,
    bound,
    result,
    case when is_deciding then if_failed end as if_failed
from checks
inner join rules using (check_name)
left join {{ ref('int_protocol_slices') }} using (slice)
order by contrast_name, check_number
