{% set reference = get_definition('costs').reference %}
{% set difference -%}
    if(
        round(SAVING) = 0,
        'the same',
        {{ format_gbp('abs(SAVING)') }} || if(SAVING > 0, ' less', ' more')
    )
{%- endset %}

with costs as (
    select
        savings.*,
        {{ quote_name('experiment_name') }} as quoted_name,
        coalesce(experiments.is_leakage_suspected, false) as is_leakage_suspected,
        -- The most that the saving could change by, had the unpriced periods held only their share
        -- of the need. They hold more when every voter skips the peaks.
        needed_mwh * greatest(0, priced_fraction / nullif(priced_need_fraction, 0) - 1)
        * (unmet_price_gbp_per_mwh - procurement_price_gbp_per_mwh - utilisation_price_gbp_per_mwh)
            as unpriced_gbp,
        coalesce(
            priced_need_fraction < 0.9 * priced_fraction
            or greatest(net_saving_ci_low, -net_saving_ci_high) between 1e-6 and unpriced_gbp,
            false
        ) as lacks_peaks,
        {% for price in ['procurement', 'utilisation', 'unmet'] %}
            replace(format('£{:,.2f}', savings.{{ price }}_price_gbp_per_mwh), '.00', '')
                as {{ price }}_price,
        {% endfor %}
        format('p{:g}', 100 * savings.procurement_level) as level_name
    from {{ ref('cost_savings') }} as savings
    inner join {{ ref('experiments') }} as experiments using (experiment_name)
),

judged as (
    select
        *,
        case
            when net_saving_gbp is null then null
            when round(net_saving_gbp) = 0 then 'unchanged'
            when is_leakage_suspected or lacks_peaks then 'inconclusive'
            when net_saving_ci_low > 0 then 'better'
            when net_saving_ci_high < 0 then 'worse'
            else 'inconclusive'
        end as outcome,
        nullif(concat_ws(
            ' ',
            format(
                'Over half of the difference comes from {}. On the other days it costs {}.',
                if(lacks_peaks, null, influential_days),
                {{ difference | replace('SAVING', 'net_saving_other_days_gbp') }}
            ),
            case
                when
                    not lacks_peaks and experiment_name != '{{ reference }}'
                    and peak_need_days is distinct from influential_days
                    and net_saving_without_peak_days_gbp is not null
                    then format(
                        '{} of the need falls on {}. Without those days it costs {}.',
                        {{ format_percent('peak_need_fraction') }}, peak_need_days,
                        {{ difference | replace('SAVING', 'net_saving_without_peak_days_gbp') }}
                    )
            end
        ), '') as influence
    from costs
)

select
    experiment_name,
    fold_id,
    kind,
    outcome,
    quoted_name || case
        when total_cost_gbp is null then ' has no total cost here'
        when net_saving_gbp is null or experiment_name = '{{ reference }}'
            then ' would cost ' || {{ format_gbp('total_cost_gbp') }}
        when outcome = 'unchanged' then ' would cost the same as the manual method'
        when lacks_peaks
            then ' cannot be compared with the manual method, as too many peaks are unpriced'
        else concat(
            ' would cost ', {{ format_gbp('abs(net_saving_gbp)') }},
            if(net_saving_gbp > 0, ' less', ' more'), ' than the manual method',
            case
                when is_leakage_suspected then ', but it is suspected of leakage'
                when outcome = 'inconclusive' then ', but that could be chance'
            end
        )
    end || '.' as headline,
    concat_ws(
        ' ',
        case
            when outcome != 'unchanged' and net_saving_ci_low is not null
                then format(
                    'Over such periods, some with more need, the mean saving has a 95% interval '
                    || 'of {} to {}.',
                    {{ format_gbp('net_saving_ci_low') }}, {{ format_gbp('net_saving_ci_high') }}
                )
        end,
        format(
            'Buying at its {}, it leaves {:,.2f} of the {:,.2f} MWh needed unmet, and costs {} in '
            || 'all.',
            level_name, unmet_mwh, needed_mwh, {{ format_gbp('total_cost_gbp') }}
        ),
        case
            when experiment_name != '{{ reference }}'
                then 'The manual method costs ' || {{ format_gbp('manual_total_cost_gbp') }} || '.'
        end,
        'A perfect forecast costs ' || {{ format_gbp('perfect_total_cost_gbp') }} || '.'
    ) as detail,
    coalesce(
        format(
            'Priced for {}, from {} to {}, at {} series. That is {} of the fold''s observations{}. '
            || 'A MWh costs {} to procure{}, and {} if it is needed but not procured.',
            window_description, strftime(first_day, '%-d %B %Y'), strftime(last_day, '%-d %B %Y'),
            n_series, {{ format_percent('priced_fraction') }},
            concat(' and ' || {{ format_percent('priced_need_fraction') }} || ' of its need'),
            procurement_price,
            if(kind = 'flexibility', ', ' || utilisation_price || ' more if it is used', ''),
            unmet_price
        ),
        'An earlier release priced these results. Build again for total costs and net savings.'
    ) as basis,
    influence,
    concat_ws(
        ' ',
        if(is_leakage_suspected, 'It is suspected of leakage.', null),
        case
            when outcome != 'unchanged' and unpriced_gbp >= 0.01 * abs(net_saving_gbp)
                then
                    'The unpriced periods hold more than their share of the need, which could '
                    || 'change its saving by ' || {{ format_gbp('unpriced_gbp') }} || '.'
        end,
        case
            when outcome != 'unchanged' and net_saving_ci_low is null
                then 'Too few weeks have a cost to give its saving an interval.'
        end,
        case
            when procurement_level != optimal_level
                then format(
                    'It gives no p{:g}, so it buys at its {}.', 100 * optimal_level, level_name
                )
        end,
        case
            when forecast_fraction = 0 then 'It forecast none of the priced periods.'
            when forecast_fraction < 1
                then
                    'It buys nothing in the '
                    || {{ format_percent('1 - forecast_fraction') }} || ' of periods that it lacks.'
        end,
        case
            when total_cost_gbp is null then null
            when manual_total_cost_gbp is null then 'The manual method is not on the board.'
            when needed_mwh = 0 then 'No priced observation passed its limit, so nothing is saved.'
        end,
        influence
    ) as caveats
from judged
order by experiment_name, fold_id, kind
