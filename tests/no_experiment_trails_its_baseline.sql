{#- The setting `must_not_trail`. A name that is unknown, unranked or suspected fails too. -#}
{% set pairs = get_setting('must_not_trail') %}
{% set metric_names = list_ranked_metrics() | map(attribute='name') | list %}
{% set short_names = list_ranked_metrics() | map(attribute='short_name') | list %}

{% set shortfalls -%}
    with board as (
        select * from {{ ref('leaderboard') }}
        where board = 'all' and fold_id = 'all' and horizon_slice = 'all' and population = 'all'
    ),

    scores as (
        select
            experiment_name,
            unnest({{ quote_list(metric_names) }}) as metric_name,
            unnest([{{ metric_names | join(', ') }}]) as score,
            unnest([rank_{{ short_names | join(', rank_') }}]) as board_rank,
            status
        from board
    ),

    pairs as (
        select
            '' as experiment_name,
            '' as baseline_name
        where false
        {% for name, baselines in pairs.items() %}
            union all
            select
                {{ quote_literal(name) }} as experiment_name,
                unnest({{ quote_list(baselines) }}) as baseline_name
        {% endfor %}
    ),

    checked_scores as (
        select * from scores
        where list_contains({{ quote_list(get_setting('must_not_trail_on')) }}, metric_name)
    ),

    comparisons as (
        select
            *,
            reference_name as baseline_name
        from {{ ref('comparisons') }}
        where board = 'all' and horizon_slice = 'all'
    ),

    deficits as (
        select
            comparisons.*,
            own.score,
            baseline.score as baseline_score,
            try_cast(settings.must_not_trail_tolerance as double) as tolerance
        from pairs
        inner join comparisons using (experiment_name, baseline_name)
        inner join checked_scores as own using (experiment_name, metric_name)
        inner join checked_scores as baseline
            on
                pairs.baseline_name = baseline.experiment_name
                and own.metric_name = baseline.metric_name
        cross join {{ ref('stg_settings') }} as settings
        where own.board_rank > baseline.board_rank
    ),

    -- A null tolerance is `significant`. A deficit that cannot be tested must not pass as noise.
    behind as (
        select
            format(
                '{} is behind {} on {} by {:.3g} points of capacity: {:.3f}% against {:.3f}%.',
                experiment_name, baseline_name, metric_name,
                100 * difference, 100 * score, 100 * baseline_score
            ) || case
                when tolerance = 0 then ''
                when tolerance > 0 then format(' The tolerance is {:g}.', tolerance)
                when ci_low is null
                    then format(
                        ' A test of significance needs {} {}s, and the board has {}:'
                        || ' set must_not_trail_tolerance to a number.',
                        {{ get_definition('min_blocks') }}, block_unit, n_blocks
                    )
                else format(' The 95% interval is {:.3g} to {:.3g}.', 100 * ci_low, 100 * ci_high)
            end as shortfall
        from deficits
        where coalesce({{ round_for_ranking('difference - tolerance / 100') }}, ci_low, 1) > 0
    ),

    not_comparable as (
        select distinct
            experiment_name || case
                when checked_scores.status is null
                    then ' is not on the leaderboard. Check the name.'
                when checked_scores.status = 'ok'
                    then ' has no ' || checked_scores.metric_name || '.'
                else ' has no rank: its status is ' || checked_scores.status || '.'
            end as shortfall
        from (select unnest([experiment_name, baseline_name]) as experiment_name from pairs)
        left join checked_scores using (experiment_name)
        where checked_scores.board_rank is null
    ),

    leaks as (
        select distinct
            suspects.experiment_name || ' is suspected of leakage. ' || suspects.leakage_evidence
            || ' If every input was known at the origin, add it to `leakage_allowlist`.'
                as shortfall
        from pairs
        inner join {{ ref('int_leakage_suspects') }} as suspects
            on suspects.experiment_name in (pairs.experiment_name, pairs.baseline_name)
    )

    select * from leaks
    union all
    select * from behind
    union all
    select * from not_comparable
{% endset %}

{#- Plain dbt reports only how many rows failed. -#}
{% if pairs and flags.WHICH in ['build', 'test'] %}
    {% for row in fetch_rows(shortfalls) %}
        {% do log('must_not_trail: ' ~ row.shortfall, info=true) %}
    {% endfor %}
{% endif %}

{{ shortfalls }}
