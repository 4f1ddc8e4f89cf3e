{% set view_keys = 'board, fold_id, horizon_slice, population' %}
{% set keys = view_keys ~ ', metric_name' %}
{% set gap = 'winner_score - other_days_winner_score' %}

with winners as (
    select * from {{ ref('leaderboard_winners') }}
),

metrics as (
    select
        name as metric_name,
        noun,
        decimals
    from (select unnest({{ get_definition('ranked_metrics') }}, max_depth := 2) as metric_fields)
),

assumed as (
    select list(distinct experiment_name) as assumed_names
    from {{ ref('leaderboard') }}
    where is_origin_assumed
),

other_metrics as (
    select
        {{ view_keys }},
        winners.metric_name,
        others.winner_name as other_name,
        string_agg(noun, ' and ' order by others.metric_name) as nouns
    from winners
    inner join winners as others using ({{ view_keys }})
    inner join metrics on others.metric_name = metrics.metric_name
    where
        others.metric_name in ('ncrps', 'ntwcrps') and winners.outcome != 'too_few_points'
        and winners.winner_name not in list_append(others.tied_names, others.winner_name)
    group by all
),

other_winners as (
    select
        {{ keys }},
        string_agg(
            format('By {}, {} scores best.', nouns, {{ format_names('[other_name]') }}),
            ' ' order by nouns desc
        ) as other_winners
    from other_metrics
    cross join assumed
    group by all
),

influential as (
    select
        *,
        'all' as fold_id,
        'all' as population
    from {{ ref('influential_days') }}
),

-- Costs are by fold and kind, so a view gets its largest difference. One under 1% decides nothing.
savings as (
    select
        unnest([fold_id, if(role = 'leaderboard', 'all', null)]) as view_fold_id,
        experiment_name as tested_name,
        abs(net_saving_gbp) as difference_gbp,
        format('For {} in the fold {}, {} {}', kind, fold_id, headline, influence)
            as saving_finding,
        basis as saving_basis
    from {{ ref('cost_findings') }}
    inner join {{ ref('cost_savings') }} using (experiment_name, fold_id, kind)
    inner join {{ ref('folds') }} using (fold_id)
    where influence is not null and difference_gbp >= 0.01 * manual_total_cost_gbp
),

largest_savings as (
    select distinct on (view_fold_id, tested_name) * from savings
    order by view_fold_id asc, tested_name asc, difference_gbp desc, saving_finding asc
),

views as materialized (
    select
        *,
        concat(' for ' || window_description) as purpose,
        if(winner_name = 'manual_heuristic', best_own_name, 'manual_heuristic') as paired_name,
        -- The sentence on the gain covers that pair.
        list_filter(inconclusive_names, lambda name: skill_ci_low is null or name != paired_name)
            as close_names
    from {{ ref('leaderboard_scopes') }}
    cross join metrics
    cross join assumed
    left join winners using ({{ keys }})
    left join other_winners using ({{ keys }})
    left join influential using ({{ keys }}, winner_name)
    left join largest_savings
        on
            (fold_id, if(winner_name = 'manual_heuristic', best_own_name, winner_name))
            = (view_fold_id, tested_name)
            and board = 'all' and population = 'all'
            and (horizon_slice = 'all' or window_number = 1)
),

sentences as materialized (
    select
        *,
        case
            when is_diagnostic then 'These times are for diagnosis, not for ranking.'
            when n_ranked is null then 'No forecast has a rank here.'
            when winner_name is null then 'Every ranked forecast is suspected of leakage.'
            else {{ format_names('[winner_name]') }} || case
                when outcome = 'too_few_points'
                    then ' scores best' || purpose || ', but on too few points to rely on'
                when n_ranked = 1 then ' is the only ranked forecast' || purpose
                when outcome = 'clear' then ' is the best forecast' || purpose
                when outcome = 'inconclusive' then ' leads' || purpose || ', but not clearly'
                when outcome = 'tied'
                    then ' is tied for best with ' || {{ format_names('tied_names') }} || purpose
                else ' scores best' || purpose
            end || ': ' || {{ describe_score('score', 'skill') }} || '.'
        end as own_headline,
        case
            when best_own_name != winner_name and not list_contains(
                coalesce(tied_names, []), best_own_name
            ) then format(
                'The best of your experiments is {}: {}.', {{ format_names('[best_own_name]') }},
                {{ describe_score('best_own_score', 'best_own_skill') }}
            )
        end as best_own_finding,
        case
            when outcome = 'too_few_points' or n_ranked = 1 then null
            when skill_ci_low = 0 and skill_ci_high = 0 then null
            when skill_ci_low is not null
                then
                    concat(
                        case significance
                            when 'better' then 'Its gain on the manual method is real'
                            when 'worse' then 'Its loss to the manual method is real'
                            else 'Its difference from the manual method is inconclusive'
                        end,
                        case when skill_ci_high >= -1 then format(
                            ' (95% interval {}{} to {})',
                            if(significance = 'better', '', 'of the gain: '),
                            {% for bound in ['skill_ci_low', 'skill_ci_high'] %}
                                case
                                    when {{ bound }} < -1 then 'under -100%'
                                    when {{ bound }} between 0.9995 and 1 - 1e-9 then 'over 99.9%'
                                    when
                                        abs({{ bound }}) < 0.0005
                                        then printf('%.1g%%', 100 * {{ bound }})
                                    else {{ format_percent(bound) }}
                                end{{ ',' if loop.first }}
                            {% endfor %}
                        ) end,
                        '.'
                    )
            when outcome = 'clear' then 'The lead over every rival is real.'
            when outcome = 'not_tested' or skill is not null
                then 'Whether that is luck could not be tested here.'
        end as gain_finding,
        concat_ws(
            ' ',
            if(is_diagnostic, 'They were chosen by the outcome, which rewards false alarms.', null),
            if(
                winner_name = 'manual_heuristic',
                nullif(concat_ws(' ', best_own_finding, gain_finding), ''),
                nullif(concat_ws(' ', gain_finding, best_own_finding), '')
            ),
            format(
                'The data cannot tell {} from {}.',
                {{ format_names('[winner_name]') }}, {{ format_names('close_names') }}
            ),
            format(
                '{} beats {} head to head, but that could be luck once every rival is allowed for.',
                {{ format_names('[winner_name]') }},
                {{ format_names('multiple_comparisons_names') }}
            ),
            {{ format_names('suspected_names') }} || if(len(suspected_names) = 1, ' is', ' are')
            || ' suspected of leakage, and so cannot win.',
            nullif(scope, ''),
            other_winners,
            case
                when has_overconfident_tails then concat(
                    'Do not trust the tails of ', {{ format_names('[winner_name]') }},
                    ': too many observations fall outside its range.',
                    ' The best with reliable tails is '
                    || {{ format_names('[best_reliable_name]') }} || '.'
                )
            end,
            nullif(concat_ws(
                ' ',
                format(
                    'The lead rests on a few days: without {}, {} wins, with {} against {}.',
                    days, {{ format_names('[other_days_winner_name]') }},
                    {{ format_score('other_days_winner_score', gap) }},
                    {{ format_score('winner_score', gap) }}
                ),
                saving_finding
            ), '') || ' If those days were abnormal, list them in the table `events`: '
            || 'as `switching` to score them apart, or as `bad_data` if the observations are wrong.'
        ) as own_detail
    from views
),

mismatched as (
    select
        {{ keys }},
        n_own_ranked as n_main_ranked,
        origin_mismatch_names as main_names
    from views
    where horizon_slice = 'all' and origin_mismatch_names is not null
),

-- Different schedules leave all lead times with no contest, or with one that lacks the real winner.
redirected as (
    select
        mismatched.*,
        views.horizon_slice as window_name,
        format(
            'This is from the decision window {}, as different run times leave {} unranked on the '
            || 'board of all lead times.', window_name, {{ format_names('main_names') }}
        ) as window_reason
    from mismatched
    inner join views using (board, fold_id, population, metric_name)
    where
        window_number = 1
        and (best_own_name in main_names or (n_main_ranked < 2 and n_own_ranked > n_main_ranked))
),

answers as (
    select
        own.* exclude (significance, outcome, n_own_ranked),
        source.horizon_slice as source_horizon_slice,
        source.winner_name as best_experiment,
        source.n_own_ranked,
        coalesce(source.significance, 'not_tested') as significance,
        coalesce(source.outcome, 'no_winner') as outcome,
        source.own_headline as source_headline,
        concat_ws(' ', source.own_detail, window_reason) as source_detail
    from sentences as own
    left join redirected using ({{ keys }})
    inner join sentences as source
        on
            (own.board, own.fold_id, own.population, own.metric_name)
            = (source.board, source.fold_id, source.population, source.metric_name)
            and coalesce(redirected.window_name, own.horizon_slice) = source.horizon_slice
),

-- The boards by type stand in for a main board that ranks none of the user's experiments.
type_winners as (
    select
        'all' as board,
        fold_id,
        horizon_slice,
        population,
        metric_name,
        list(format('{} on {}', {{ format_names('[best_experiment]') }}, board) order by board)
        filter (where board != 'all' and best_experiment is not null) as phrases,
        'The leaders are ' || array_to_string(phrases[:5], ', ')
        || if(len(phrases) > 5, format(', and others on {} more boards.', len(phrases) - 5), '.')
            as type_detail
    from answers
    group by fold_id, horizon_slice, population, metric_name
    having
        bool_and(n_own_ranked = 0) filter (where answers.board = 'all')
        and bool_or(n_own_ranked > 0 and best_experiment is not null)
)

select
    {{ keys }},
    if(type_detail is null, best_experiment, null) as best_experiment,
    if(type_detail is null, significance, 'not_tested') as significance,
    if(type_detail is null, outcome, 'by_type') as outcome,
    source_horizon_slice,
    if(
        type_detail is null,
        source_headline,
        'The experiments share too few series for one ranking, so each type of series has its own.'
    ) as headline,
    coalesce(type_detail, source_detail) as detail,
    trim(headline || ' ' || detail) as summary,
    if(saving_basis is null, notes, list_append(notes, saving_basis)) as notes,
    n_points,
    n_series,
    n_zero_capacity_series,
    coalesce(n_ranked, 0) as n_ranked,
    winner_name,
    if(winner_name is null, 0, 1 + coalesce(len(tied_names), 0)) as n_winners
from answers
left join type_winners using ({{ keys }})
order by {{ keys }}
