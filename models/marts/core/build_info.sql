{% set settings = dict(
    get_settings(),
    data_dir=none, out_dir=none, table_paths=none, spark_master=none, spark_config=none
) %}
{% do settings.pop('job', none) %}

with inputs as (
    select list(struct_pack(table_name, file, fingerprint) order by file) as files
    from {{ ref('stg_input_files') }}
)

select
    '{{ invocation_id }}' as build_id,
    cast(now() as timestamp) as built_at,
    gridscore_version() as product_version,
    gridscore_format_version() as format_version,
    version() as duckdb_version,
    epoch_id,
    {{ get_setting('is_simulated') }} as is_simulated,
    {{ quote_literal(get_setting('data_credit')) }} as data_credit,
    {{ quote_literal(tojson(settings, sort_keys=true)) }} as settings,
    cast(to_json(files) as varchar) as inputs,
    legacy_epoch_id
from inputs
cross join {{ ref('int_epoch') }}
