-- The check `must_not_trail` reads both marts, and runs only if both are selected.
-- depends_on: {{ ref('comparisons') }}

{% set tolerance = get_definition('tail_tolerance') %}

with scores as (
    select * from {{ ref('int_board_scores') }}
),

experiments as (
    select
        *,
        count(case when not is_built_in then 1 end)
            over (partition by board, fold_id, horizon_slice) as n_experiments
    from {{ ref('int_board_experiments') }}
),

-- An unranked experiment is listed wherever the others are, and a board with no ranks still lists
-- it.
tables as (
    select
        board,
        fold_id,
        horizon_slice,
        population
    from scores
    union
    select
        board,
        fold_id,
        horizon_slice,
        'all' as population
    from experiments
),

listed as (
    select
        * exclude (status),
        case
            when experiments.status != 'ok' then experiments.status
            when scores.nmae is null then 'zero_capacity'
            when populations.is_diagnostic then 'diagnostic'
            else 'ok'
        end as status
    from tables
    inner join experiments using (board, fold_id, horizon_slice)
    inner join {{ ref('int_populations') }} as populations using (population)
    left join scores using (board, fold_id, horizon_slice, population, experiment_name)
    left join {{ ref('int_board_uncertainty') }}
        using (board, fold_id, horizon_slice, population, experiment_name)
    left join {{ ref('int_leakage_suspects') }} using (experiment_name)
    left join {{ ref('int_board_savings') }}
        using (board, fold_id, horizon_slice, population, experiment_name)
)

select
    board,
    fold_id,
    horizon_slice,
    population,
    experiment_name,
    is_baseline,
    leakage_evidence is not null as is_leakage_suspected,
    status,
    coverage,
    left_out_fraction,
    gap_fraction,
    first_valid_time,
    last_valid_time,
    window_number,
    window_description,
    is_origin_assumed,
    n_experiments,
    coalesce(n_series, 0) as n_series,
    coalesce(n_zero_capacity_series, 0) as n_zero_capacity_series,
    coalesce(n_points, 0) as n_points,
    row_set_id,
    is_diagnostic,
    coalesce(max(n_points) over same_table, 0) < {{ get_definition('min_population_points') }}
        as is_thin,
    has_narrow_levels,
    {% for metric in list_ranked_metrics() %}
        {{ metric.name }},
        case
            when status = 'ok' and {{ metric.name }} is not null
                then rank() over (same_table order by {{ round_for_ranking(metric.name) }})
        end as rank_{{ metric.short_name }},
        confidence_set_reason_{{ metric.short_name }} != 'worse'
            as in_confidence_set_{{ metric.short_name }},
        confidence_set_reason_{{ metric.short_name }},
    {% endfor %}
    {% for skill in list_skill_columns() %}
        {{ compute_skill_against(skill.baseline, skill.metric) }} as {{ skill.name }},
        {{ skill.name }}_ci_low,
        {{ skill.name }}_ci_high,
    {% endfor %}
    coalesce(uncertainty_status, nullif(status, 'ok'), 'not_computed') as uncertainty_status,
    {{ get_headline_metrics() | join(', ') }},
    flexibility_saving_gbp,
    flexibility_unmet_fraction,
    curtailment_saving_gbp,
    curtailment_unmet_fraction,
    flexibility_same_risk_saving_gbp,
    curtailment_same_risk_saving_gbp,
    -- A heuristic, not a test: two rates against those of a calibrated forecast of the same size.
    case
        when n_points is null or is_diagnostic then 'not_judged'
        when exceedance_rate_p95 is null or not has_band then 'no_tails'
        when n_points < {{ get_definition('min_tail_verdict_points') }} then 'too_few_points'
        when
            exceedance_rate_p95 > {{ tolerance }} * exceedance_rate_p95_reference
            or 1 - picp_p10_p90 > {{ tolerance }} * (1 - picp_p10_p90_reference)
            then 'overconfident'
        when {{ tolerance }} * exceedance_rate_p95 < exceedance_rate_p95_reference then 'cautious'
        else 'reliable'
    end as tail_verdict
from listed
window same_table as (partition by board, fold_id, horizon_slice, population)
order by board, fold_id, horizon_slice, population, rank_nmae, experiment_name
