{% set percents = get_definition('delivery_percents') %}
{% set of_range = ['width_ratio', 'share_in_tails', 'tail_ratio'] %}
{% set limits = get_definition('diagnostics') %}
{% set min_bias, min_gain = limits.min_bias, limits.min_timing_gain %}

with measured as (
    select
        evidence.*,
        suspects.leakage_evidence,
        suspects.leakage_evidence is not null as is_suspected,
        -- A point forecast, or a few close levels, has no range to test.
        lowest_level <= 0.35 and highest_level >= 0.65 as has_range,
        (sums.sum_variance is distinct from 0) as has_spread,
        share_below[{{ percents.index(50) + 1 }}] as share_below_median,
        sum_normalised_mean_pinball / n_normalised_mean_pinball as quantile_score,
        sum_normalised_dispersion / n_normalised_dispersion as dispersion,
        sum_normalised_overprediction / n_normalised_overprediction as overprediction
    from {{ ref('int_calibration_evidence') }} as evidence
    inner join {{ ref('int_board_sums') }} as sums using ({{ get_diagnostic_keys() }})
    left join {{ ref('int_leakage_suspects') }} as suspects using (experiment_name)
),

described as (
    select
        *,
        printf(
            '%.0f%% of observations are below its median, against 50%%.', 100 * share_below_median
        ) as bias_text,
        printf('Moving it one step earlier cuts its error by %.0f%%.', 100 * late_gain)
            as late_text,
        printf('Moving it one step later cuts its error by %.0f%%.', 100 * early_gain)
            as early_text,
        printf('Its spread is %.2f times what its errors call for.', width_ratio) as width_text,
        printf('%.1f%% of observations are in its outer 4%%.', 100 * share_in_tails) as tail_text,
        -- A large bias distorts the width estimate, but not the share of observations in the tails.
        share_in_tails_low > 0.04 and share_in_tails >= {{ limits.gross_share_in_tails }}
            as has_gross_tails,
        case
            when n_untied = 0 then 'all_tied'
            when n_weeks < {{ get_diagnostic_parameter('min_weeks') }} then 'too_few_weeks'
            else 'ok'
        end as status
    from measured
),

-- A fault must be both clear (its interval) and large (its size). Timing and bias come first, as
-- they also make a forecast look too narrow.
with_faults as (
    select
        *,
        list_filter(cast([
            (is_suspected, 'suspected_leakage', 'suspected leakage', leakage_evidence),
            (late_gain_low > 0 and late_gain >= {{ min_gain }}, 'late', 'late', late_text),
            (early_gain_low > 0 and early_gain >= {{ min_gain }}, 'early', 'early', early_text),
            (bias_low > 0 and bias >= {{ min_bias }}, 'biased_high', 'biased high', bias_text),
            (bias_high < 0 and bias <= -{{ min_bias }}, 'biased_low', 'biased low', bias_text),
            (
                has_range and width_ratio <= 1 / {{ limits.min_width_factor }}
                and (width_ratio_high < 1 or has_gross_tails),
                'too_narrow', 'too narrow',
                concat_ws(' ', width_text, case when lowest_level <= 0.02 then tail_text end)
            ),
            (
                has_range and width_ratio_low > 1 and width_ratio >= {{ limits.min_width_factor }},
                'too_wide', 'too wide', width_text
            ),
            (
                has_range and tail_ratio_low > 1 and tail_ratio >= {{ limits.min_tail_ratio }},
                'thin_tails', 'tails too thin', tail_text
            )
        ] as struct(is_found boolean, name varchar, words varchar, evidence varchar)[]),
        lambda item: item.is_found and (status = 'ok' or item.name = 'suspected_leakage'))
            as detected_faults
    from described
),

named as (
    select
        *,
        {{ map_list('detected_faults', 'item.name') }} as names,
        array_to_string({{ map_list('detected_faults', 'item.words') }}, ' and ') as words,
        -- An interval this wide cannot exclude a large fault.
        bias_high - bias_low > 1 or (has_range and width_ratio_high - width_ratio_low > 1)
            as is_inconclusive
    from with_faults
)

select
    {{ get_diagnostic_keys() }},
    coalesce(names[1], case when status = 'ok' then 'none' end) as fault,
    nullif(array_to_string(names, ','), '') as faults,
    case
        when len(detected_faults) > 0 then upper(words[1]) || words[2:]
        when status = 'ok' then 'No fault found'
        else 'Cannot tell'
    end as diagnosis,
    case
        when len(detected_faults) > 0
            then array_to_string({{ map_list('detected_faults', 'item.evidence') }}, ' ')
        when status = 'all_tied' then 'Every observation equals the whole forecast.'
        when status = 'too_few_weeks'
            then printf(
                'It needs observations in %d weeks, and has them in %d.',
                {{ get_diagnostic_parameter('min_weeks') }},
                n_weeks
            )
        else concat_ws(
            ' ',
            printf('%.0f%% of observations are below its median.', 100 * share_below_median),
            case when has_range then width_text else 'It gives no range to check.' end,
            case when is_inconclusive then 'The evidence is weak.' end
        )
    end as evidence,
    case
        when len(detected_faults) = 0 then null
        when not has_spread or not list_contains(names, 'too_narrow') then 'no'
        when len(detected_faults) = 1 and abs(bias) < {{ min_bias }} then 'yes'
        else 'partly'
    end as inflation_repairs,
    {% for measure in ['bias'] + of_range + ['late_gain', 'early_gain'] %}
        {% for column in [measure, measure ~ '_low', measure ~ '_high'] %}
            {% if measure in of_range %}
                case when has_range then {{ column }} end as {{ column }},
            {% else %}
                {{ column }},
            {% endif %}
        {% endfor %}
    {% endfor %}
    quantile_score,
    dispersion,
    overprediction,
    abs(quantile_score - dispersion - overprediction) as underprediction,
    cast(n_points as bigint) as n_points,
    n_weeks,
    status
from named
order by all
