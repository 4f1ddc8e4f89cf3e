{% set series_columns = ['effective_capacity_mw', 'constraint_direction'] %}
{% set capacity_columns = ['time_series_id', 'time', 'effective_capacity_mw'] %}
{% set fold_columns = [
    'fold_id', 'role', 'val_start', 'val_end', 'train_start', 'train_end', 'is_declared'
] %}

-- `legacy_digest` repeats the calculation of release 0.2.0, so that its MLflow runs can be found.
with parts as (
    select
        {{ digest_columns(['time_series_id', 'history_fingerprint'] + series_columns) }}
            as digest,
        hash(row(time_series_id, legacy_fingerprint, {{ series_columns | join(', ') }}))
            as legacy_digest
    from {{ ref('int_series') }}
    left join {{ ref('int_history_percentiles') }} using (time_series_id)
    union all
    select
        {{ digest_columns(capacity_columns) }} as digest,
        hash(row({{ capacity_columns | join(', ') }})) as legacy_digest
    from {{ ref('stg_effective_capacity') }}
    union all
    -- The window of an undeclared fold follows the forecasts, which are no part of an epoch.
    select
        if(is_declared, {{ digest_columns(fold_columns) }}, {{ digest_columns(['fold_id']) }})
            as digest,
        if(is_declared, hash(row({{ fold_columns | join(', ') }})), hash(fold_id)) as legacy_digest
    from {{ ref('int_folds') }}
    where role != 'live'
)

select
    printf('%016x', coalesce(bit_xor(digest), 0)) as epoch_id,
    printf('%016x', coalesce(bit_xor(hash(legacy_digest)), 0)) as legacy_epoch_id
from parts
