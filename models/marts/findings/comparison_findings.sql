{% set metrics = get_definition('ranked_metrics') %}

with comparisons as (
    select * from {{ ref('comparisons') }}
),

pairs as (
    select
        *,
        case
            when ci_low is null then 'too_few_blocks'
            when ci_low = 0 and ci_high = 0 then 'identical'
            when ci_high < 0 then 'better'
            when ci_low > 0 then 'worse'
            else 'inconclusive'
        end as outcome,
        case outcome
            when 'too_few_blocks' then 'cannot yet be told from'
            when 'identical' then 'scores the same as'
            when 'inconclusive' then 'cannot be told from'
            else 'is ' || outcome || ' than'
        end as finding,
        if(difference < 0, experiment_name, reference_name) as leader_name,
        if(difference < 0, reference_name, experiment_name) as trailer_name
    from comparisons
),

memberships as (
    select
        board,
        horizon_slice,
        experiment_name,
        unnest({{ metrics | map(attribute='name') | list }}) as metric_name,
        {% for name, prefix in {'rank': 'rank', 'reason': 'confidence_set_reason'}.items() %}
            unnest([
                {% for metric in metrics %}
                    {{ prefix }}_{{ metric.short_name }},
                {% endfor %}
            ]) as {{ name }},
        {% endfor %}
        is_baseline
    from {{ ref('leaderboard') }}
    where fold_id = 'all' and population = 'all'
),

-- Pairs grow as the square of the experiments, so only these references get sentences.
described as (
    select
        reference_name,
        coalesce(bool_or(is_baseline), false) as is_baseline_reference,
        min(rank) filter (
            where board = 'all' and horizon_slice = 'all' and metric_name
            = (select coalesce(max(settings ->> 'rank_by'), 'nmae') from {{ ref('build_info') }})
        ) as main_rank
    from (select distinct comparisons.reference_name from comparisons)
    left join memberships on reference_name = memberships.experiment_name
    group by reference_name
    qualify
        is_baseline_reference or row_number() over (
            partition by is_baseline_reference order by main_rank, min(rank), reference_name
        ) <= 10
)

select
    pairs.experiment_name,
    pairs.reference_name,
    pairs.board,
    pairs.horizon_slice,
    pairs.metric_name,
    pairs.outcome,
    pairs.finding,
    case
        when described.reference_name is not null then concat_ws(
            ' ', {{ quote_name('pairs.experiment_name') }}, finding,
            {{ quote_name('pairs.reference_name') }}, 'on', case pairs.metric_name
                {% for metric in metrics %}
                    when '{{ metric.name }}' then '{{ metric.label }}.'
                {% endfor %}
            end
        )
    end as headline,
    case
        when headline is not null then concat_ws(
            ' ',
            'The difference is ' || if(difference = 0, '0', printf('%+.3g', 100 * difference))
            || ' points' || case outcome
                when 'too_few_blocks'
                    then
                        format(
                            ', but an interval needs {} {}s and they share {}.',
                            {{ get_definition('min_blocks') }}, block_unit, n_blocks
                        )
                when 'identical' then format(' in every {}.', block_unit)
                else printf(
                    ' (95%% interval %+.3g to %+.3g, from %d %ss).',
                    100 * ci_low, 100 * ci_high, n_blocks, block_unit
                )
            end,
            format('Of {} series it wins {} and loses {}.', n_series, n_series_won, n_series_lost),
            replace(
                printf('Diebold-Mariano p = %.3f', p_value) || concat(
                    printf(', or p = %.3f allowing for every pair on the board', p_value_holm), '.'
                ),
                '= 0.000', '< 0.001'
            )
        )
    end as detail,
    case
        when leaders.rank is null or trailers.rank is null
            then
                'They are not both ranked, so these are the points that the two share, '
                || 'not the board''s.'
        when pairs.outcome in ('better', 'worse') and trailers.reason != 'worse'
            then
                {{ quote_name('pairs.trailer_name') }}
                || ' stays in the board''s confidence set: ' || if(
                    trailers.reason = 'inconclusive',
                    'the data cannot tell it from the board''s best.',
                    'its deficit could be luck once every rival is allowed for.'
                )
        when pairs.outcome in ('better', 'worse') and pairs.p_value_holm >= 0.05
            then if(
                leaders.reason = 'best',
                'Allowing for every pair is stricter than the board''s confidence set, '
                || 'which excludes ' || {{ quote_name('pairs.trailer_name') }} || '.',
                'If the pair was picked after seeing the board, the gap could be luck.'
            )
        when
            pairs.outcome = 'inconclusive'
            and (leaders.reason = 'worse') != (trailers.reason = 'worse')
            then
                {{ quote_name(
                    "if(trailers.reason = 'worse', pairs.trailer_name, pairs.leader_name)"
                ) }} || ' is outside the board''s confidence set: the board''s best beats it.'
    end as caveat
from pairs
left join described on pairs.reference_name = described.reference_name
{% for role in ['leader', 'trailer'] %}
    left join memberships as {{ role }}s
        on
            pairs.{{ role }}_name = {{ role }}s.experiment_name
            and pairs.board = {{ role }}s.board
            and pairs.horizon_slice = {{ role }}s.horizon_slice
            and pairs.metric_name = {{ role }}s.metric_name
{% endfor %}
