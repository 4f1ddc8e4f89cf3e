{% set keys = get_diagnostic_keys() %}

with counts as (
    select {{ keys }}, statistic, bin, n_points as n_in_bin
    from {{ ref('int_board_counts') }}
    where statistic in ('pit', 'error', 'murphy')
),

spans as (
    select
        {{ keys }},
        statistic,
        min(bin) as first_bin,
        max(bin) as last_bin,
        sum(n_in_bin) as n_points
    from counts
    group by all
),

-- Empty bins are listed too, so that a line drawn through the rows is right.
every_bin as (
    select
        {{ keys }},
        statistic,
        unnest(range(first_bin, last_bin + 1)) as bin,
        case statistic when 'murphy' then n_errors else n_points end as n_points
    from (
        select
            *,
            max(n_points) filter (where statistic = 'error') over (partition by {{ keys }})
                as n_errors
        from spans
    )
),

histograms as (
    select
        {{ keys }},
        case statistic when 'murphy' then 'murphy_diagram' else statistic || '_histogram' end
            as curve,
        case statistic
            when 'pit' then (bin + 0.5) / {{ get_diagnostic_parameter('pit_bins') }}
            when 'error' then bin / {{ get_diagnostic_parameter('error_bins_per_capacity') }}
            when 'murphy' then bin / {{ get_diagnostic_parameter('murphy_bins_per_capacity') }}
        end as x,
        -- The elementary score of a median is a half for each wrong decision (Ehm et al. 2016).
        coalesce(n_in_bin, 0) / n_points / case statistic when 'murphy' then 2 else 1 end as y,
        case statistic when 'pit' then 1 / {{ get_diagnostic_parameter('pit_bins') }} end
            as reference,
        n_points
    from every_bin
    left join counts using ({{ keys }}, statistic, bin)
),

sharpness as (
    select
        {{ keys }},
        'sharpness' as curve,
        unnest([
            {% for band in list_bands() %}
                struct_pack(
                    x := {{ band.percents[1] - band.percents[0] }} / 100,
                    y := sum_{{ band.name }} / n_{{ band.name }},
                    n_points := n_{{ band.name }}
                ){{ ',' if not loop.last }}
            {% endfor %}
        ], max_depth := 2)
    from {{ ref('int_board_sums') }}
),

fractions_skill as (
    select
        {{ keys }},
        unnest([
            {% for steps in get_diagnostic_parameter('fss_steps') %}
                {% for form in ['median', 'probability'] %}
                    struct_pack(
                        curve := 'fss_{{ form }}',
                        x := {{ steps }},
                        y := {{ compute_fss(
                            'sum(%s_products_%d)' % (form, steps),
                            'sum(%s_squares_%d)' % (form, steps),
                            'sum(event_squares_%d)' % steps
                        ) }},
                        n_points := sum(n_windows_{{ steps }})
                    ),
                {% endfor %}
            {% endfor %}
        ], max_depth := 2)
    from {{ ref('int_board_weeks') }}
    group by {{ keys }}
),

curves as (
    select * from histograms
    union all by name
    select * from sharpness
    union all by name
    select * from fractions_skill
)

select
    {{ keys }},
    curve,
    x,
    y,
    reference,
    cast(n_points as bigint) as n_points,
    case when y is null then 'no_events' else 'ok' end as status
from curves
where n_points > 0
order by all
