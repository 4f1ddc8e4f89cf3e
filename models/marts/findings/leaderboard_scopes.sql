with leaderboard as (
    select * from {{ ref('leaderboard') }}
),

settings as (
    select coalesce(max(settings ->> 'local_timezone'), 'UTC') as local_timezone
    from {{ ref('build_info') }}
),

assumed as (
    select list(distinct experiment_name) as assumed_names
    from leaderboard
    where is_origin_assumed
),

views as (
    select
        board,
        fold_id,
        horizon_slice,
        population,
        max(n_points) as n_points,
        max(n_series + coalesce(n_zero_capacity_series, 0)) as n_series,
        max(coalesce(n_zero_capacity_series, 0)) as n_zero_capacity_series,
        max(n_experiments) as n_experiments,
        max(window_number) as window_number,
        max(window_description) as window_description,
        min(first_valid_time) as first_valid_time,
        max(last_valid_time) as last_valid_time,
        max(left_out_fraction) as left_out_fraction,
        arg_min(experiment_name, (-left_out_fraction, experiment_name)) as left_out_name,
        list_sort(list((-gap_fraction, experiment_name)) filter (where gap_fraction > 0)) as gaps,
        -- A gap under a tenth of the largest is not worth a name.
        [gap[2] for gap in gaps if gap[1] <= gaps[1][1] / 10] as gap_names,
        count(*) filter (where not is_baseline and status = 'ok') as n_own_ranked,
        list_sort(list(experiment_name) filter (where not is_baseline and n_points = 0))
            as unranked_names,
        list_sort(
            list(experiment_name) filter (where not is_baseline and status = 'origin_mismatch')
        ) as origin_mismatch_names,
        list_sort(list(experiment_name) filter (where has_narrow_levels)) as narrow_names,
        bool_or(is_baseline and status = 'low_coverage') as has_unranked_baseline,
        bool_or(is_leakage_suspected and status = 'ok') as has_suspect,
        bool_or(uncertainty_status = 'too_few_blocks') as has_too_few_blocks,
        bool_or(is_diagnostic) as is_diagnostic,
        bool_or(is_thin) as is_thin
    from leaderboard
    group by board, fold_id, horizon_slice, population
)

select
    board,
    fold_id,
    horizon_slice,
    population,
    window_number,
    window_description,
    is_diagnostic,
    n_points,
    n_series,
    n_zero_capacity_series,
    n_own_ranked,
    origin_mismatch_names,
    concat_ws(
        ' ',
        case
            when n_points > 0 then concat(
                format('Scored on {:,} point{} ', n_points, if(n_points = 1, '', 's')),
                format('of {:,} series', n_series),
                ' in the population ' || nullif(population, 'all'),
                -- A valid time ends its period.
                {% for word, end in {', from': 'first', ' to': 'last'}.items() %}
                    '{{ word }} ' || strftime(timezone(
                        local_timezone, timezone('UTC', {{ end }}_valid_time - to_seconds(1))
                    ), '%-d %B %Y'),
                {% endfor %}
                '.'
            )
        end,
        case
            when left_out_fraction > 0.01 then format(
                'The board leaves out {} of what {} forecast{}.',
                {{ format_percent('left_out_fraction') }}, {{ format_names('[left_out_name]') }},
                concat(', for lack of matching forecasts from ' || {{ format_names('gap_names') }})
            )
        end,
        {{ format_names('unranked_names') }}
        || if(len(unranked_names) = 1, ' has', ' have') || ' no rank here.'
    ) as scope,
    list_filter([
        case
            when has_unranked_baseline
                then
                    'Baselines need observations from before the forecasts: add earlier ones, '
                    || 'or start later with a `folds` table.'
        end,
        array_to_string(narrow_names, ', ')
        || if(len(narrow_names) = 1, ' gives', ' give') || ' no p5 or no p95, so '
        || if(len(narrow_names) = 1, 'its', 'their') || ' tail scores mean little.',
        case
            when has_too_few_blocks
                then 'The origins span too few weeks or months to say whether the ranks are luck.'
        end,
        case
            when has_suspect
                then 'The ranks and the confidence set count suspects of leakage too.'
        end,
        if(is_diagnostic, 'This population is chosen by the outcome, so it has no ranks.', null),
        if(is_thin and n_points > 0, 'These points are too few to read much into.', null),
        case
            when n_own_ranked > 1
                then
                    n_experiments
                    || ' experiments competed, so selection flatters the winner''s score.'
        end
    ], lambda note: note is not null) as notes
from views
cross join settings
cross join assumed
order by board, fold_id, horizon_slice, population
