{% set metrics = get_definition('ranked_metrics') %}

with leaderboard as (
    select * from {{ ref('leaderboard') }}
),

-- The metric of the setting `rank_by`.
metric as (
    select * from (select unnest({{ metrics }}, max_depth := 2) as metric_fields)
    where name = (select coalesce(max(settings ->> 'rank_by'), 'nmae') from {{ ref('build_info') }})
),

scored as (
    select
        leaderboard.*,
        metric.noun,
        metric.decimals,
        case metric.name
            {% for metric in metrics %}
                when '{{ metric.name }}' then ({{ metric.name }}, {{ metric.short_name }}_skill)
            {% endfor %}
        end as ranked,
        ranked[1] as ranked_score,
        if(experiment_name = 'manual_heuristic', null, ranked[2]) as skill
    from leaderboard
    cross join metric
),

first_windows as (
    select
        board,
        fold_id,
        experiment_name,
        arg_min(horizon_slice, window_number) as window_name
    from leaderboard
    where window_number is not null and status = 'ok'
    group by board, fold_id, experiment_name
)

select
    board,
    fold_id,
    horizon_slice,
    population,
    experiment_name,
    case status
        when 'low_coverage'
            then
                'it has ' || {{ format_percent('coverage') }} || ' of the board''s points'
                || if(window_number is null or is_baseline, '', ' from runs issued by the gate')
                || if(
                    coverage = 0,
                    '',
                    ', and with it the ranked experiments would share too few of them, '
                    || 'or too few of the peaks'
                )
        when 'origin_mismatch'
            then
                'it forecasts the board''s times, but not from all of the board''s runs'
                || coalesce(
                    '. The decision window ' || first_windows.window_name
                    || ' compares different schedules',
                    ''
                )
        when 'no_board_points'
            then 'no point is forecast by `board_reference`, or by half the experiments'
        when 'zero_capacity' then 'no series here has a capacity above zero'
    end as unranked_reason,
    if(ranked_score is null, null, {{ describe_score('ranked_score', 'skill') }}) as error_finding,
    case tail_verdict
        when 'reliable' then 'Its tails are reliable.'
        when 'overconfident'
            then 'Do not trust its tails: too many observations fall outside its range.'
        when 'cautious' then 'Its upper tail is cautious.'
        when 'no_tails' then 'It gives no p95, so it says nothing about risk.'
        when 'too_few_points' then 'There are too few points to judge its tails.'
    end || case
        when tail_verdict not in ('reliable', 'overconfident', 'cautious') then ''
        -- Its p95 holds, so the band is the evidence.
        when
            tail_verdict = 'overconfident' and exceedance_rate_p95
            <= {{ get_definition('tail_tolerance') }} * exceedance_rate_p95_reference
            then format(
                ' Observations leave its p10 to p90 band {} of the time, against {} expected.',
                {{ format_percent('1 - picp_p10_p90') }},
                {{ format_percent('1 - picp_p10_p90_reference') }}
            )
        else format(
            ' Observations pass its p95 {} of the time, against {} expected.',
            {{ format_percent('exceedance_rate_p95') }},
            {{ format_percent('exceedance_rate_p95_reference') }}
        )
    end as tail_finding
from scored
left join first_windows using (board, fold_id, experiment_name)
