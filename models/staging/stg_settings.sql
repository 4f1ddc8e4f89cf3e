{% set types = {
    'baselines': ['varchar'],
    'exclude_experiments': ['varchar'],
    'inflate': ['varchar'],
    'recalibrate': ['varchar'],
    'min_training_points': 'bigint',
    'local_timezone': 'varchar',
    'holiday_region': 'varchar',
    'tricky_days_around_holiday': 'integer',
    'tricky_days_around_clock_change': 'integer',
    'tricky_days_before_christmas': 'integer',
    'tricky_days_after_christmas': 'integer',
    'switching_lookback_days': 'integer',
    'after_load_shift_days': 'integer',
    'publication_lag_hours': 'double',
    'weather_lag_hours': 'double',
    'holdout_start': 'timestamp',
    'decision_windows': 'map(varchar, json)',
    'leakage_allowlist': ['varchar'],
    'board_reference': 'varchar',
    'must_not_trail_tolerance': 'varchar',
    'availability_price_gbp_per_mwh': 'double',
    'utilisation_price_gbp_per_mwh': 'double',
    'curtailment_price_gbp_per_mwh': 'double',
    'unmet_price_gbp_per_mwh': 'map(varchar, double)',
    'protocol_curtailment_price_gbp_per_mwh': 'double',
    'monitoring_as_of': 'timestamp',
    'monitoring_history_days': 'integer',
    'memory_limit_gb': 'double',
    'job': {
        'experiments': [{'name': 'varchar', 'role': 'varchar'}],
        'reads_reserved': 'boolean',
        'required_columns': 'varchar',
    },
} %}

with resolved as materialized (
    select gridscore_settings() as settings
)

select
    unnest(from_json_strict(settings, '{{ tojson(types) }}')),
    coalesce(settings ->> '$.time_label.weather_forecasts', settings ->> '$.time_label') = 'start'
        as has_start_labelled_weather
from resolved
