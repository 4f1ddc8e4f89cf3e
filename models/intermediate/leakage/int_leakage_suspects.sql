with tests as (
    select
        *,
        count(*) over same_experiment as n_samples,
        count(leak_type) over same_experiment as n_flagged,
        case
            when lag_seconds % 3600 = 0 then format('{:g} h', abs(lag_seconds) / 3600)
            else format('{:g} min', abs(lag_seconds) / 60)
        end || if(lag_seconds > 0, ' before', ' after') as lag_text
    from {{ ref('int_leakage_tests') }}
    window same_experiment as (partition by experiment_name)
),

strongest as (
    select distinct on (experiment_name)
        experiment_name as source_name,
        case leak_type
            when 'copy'
                then format(
                    'On series {}, its error is at most {:.1f}% of that of the seasonal naive '
                    || 'forecast, and of interpolating each observation from its neighbours.',
                    time_series_id, 100 * error_ratio
                )
            when 'binned_copy'
                then format(
                    'On series {}, its median is a step function of the observation that it '
                    || 'forecasts, as from a tree model that has the observation as a feature.',
                    time_series_id
                )
            else format(
                'On series {}, it repeats the unpredictable part of the observation {} each valid '
                || 'time, which is after its origin (partial correlation {:.2f}).',
                time_series_id, lag_text, correlation
            )
        end || format(' Samples flagged: {} of {}.', n_flagged, n_samples) as evidence
    from tests
    where leak_type is not null
    order by
        experiment_name asc, leak_type asc, round(correlation, 6) desc, round(error_ratio, 6) asc,
        time_series_id asc, lag_seconds asc
),

allowlist as (
    select unnest(leakage_allowlist) as experiment_name from {{ ref('stg_settings') }}
)

select
    experiments.experiment_name,
    concat(
        'It repairs ' || nullif(strongest.source_name, experiments.experiment_name)
        || ', which is suspected. ',
        strongest.evidence
    ) as leakage_evidence
from {{ ref('int_experiments') }} as experiments
inner join strongest
    on strongest.source_name in (experiments.experiment_name, experiments.parent_name)
anti join allowlist
    on allowlist.experiment_name in (experiments.experiment_name, experiments.parent_name)
