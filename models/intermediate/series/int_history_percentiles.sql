{{ configure_partitions('int_history_batches', parents={'int_history': scope_by_series()}) }}

{% set scored_from = 'cast(' ~ partition_value('scored_from') ~ ' as timestamp)' %}

with history as (
    select * from {{ ref('int_history') }}
),

sorted as (
    select
        time_series_id,
        count(*) as n_readings,
        bit_xor({{ digest_integers('epoch_us(time)', 'cast(cast(power as bit) as bigint)') }})
            as history_fingerprint,
        bit_xor(hash(hash(time, power))) as legacy_fingerprint,
        {{ sort_list('list(power)') }} as powers,
        {{ sort_list('list(abs(power))') }} as magnitudes,
        {{ sort_list('list(power) filter (where time < ' ~ scored_from ~ ')') }} as earlier_powers
    from history
    group by time_series_id
)

select
    time_series_id,
    n_readings,
    history_fingerprint,
    legacy_fingerprint,
    {{ list_percentiles('powers') }} as powers,
    {{ list_percentiles('magnitudes') }} as magnitudes,
    {{ list_percentiles('earlier_powers') }} as earlier_powers
from sorted
