{#
    Run a model's SELECT once for each row of `manifest` that meets `where`, cache each result as
    Parquet, and make the model a view of those files with the added column `partition_file`.

    The SELECT reads its manifest row with partition_value(), and only the models in `parents`.
    The cache key is derived from the SQL, that row and those parents' rows. Each parent takes:
      columns          The columns that are read. By default all.
      where            A condition that is the same for every partition.
      scope            By column: the manifest column that it equals or is listed in, or the pair
                       [first, last] that bounds it.
      has_shared_rows  Rows with a null in the scope's first column are in every partition.
      time_unit        A change in a bound's unit of time also changes the key. By default a day.

    A manifest has a `partition_label` for progress. One that has `read_paths` and their
    `file_digests` also gives get_partition_rows(), and get_partition_runs() if the model
    `collects_runs`.

    A model with `producers` reads `partition_forecasts`, which the manifest row's `producer` makes
    for `points`, as produce_forecasts() describes. With no partitions, it has the columns of the
    model `columns_like`. A model that `is_portable` runs on the chosen engine. One that
    `makes_aggregates` skips the columns that nothing in the build reads.
#}
{% macro configure_partitions(
    manifest, parents, where='true', producers=[], points=none, columns_like=none,
    collects_runs=false, is_portable=false, makes_aggregates=false
) -%}
    {%- if not execute -%}
        {{ config(materialized='partitioned', meta={
            'manifest': manifest, 'parents': parents, 'where': where, 'producers': producers,
            'points': points, 'columns_like': columns_like, 'collects_runs': collects_runs,
            'is_portable': is_portable, 'makes_aggregates': makes_aggregates,
        }) }}
        {%- set names = [manifest, columns_like] | select | list + parents | list -%}
        {%- for name in producers %}{% do names.extend(get_producer_parents(name, points)) %}
        {%- endfor -%}
        {%- for name in names | unique %}{% do ref(name) %}{% endfor -%}
    {%- endif -%}
{%- endmacro %}


{% materialization partitioned, adapter='duckdb' %}
    {% set meta = config.get('meta') %}
    {% set producers = fetch_rows(
        'select distinct producer from ' ~ ref(meta.manifest) ~ ' order by producer'
    ) | map(attribute='producer') | select('in', meta.producers) | list if meta.producers %}
    {% if not producers and meta.columns_like %}
        {{ return(replace_with_view('from ' ~ builtins.ref(meta.columns_like) ~ ' where false')) }}
    {% endif %}
    {# These are the arguments of gridscore.engine.partition_plan.create_query. #}
    {% set queries = [] %}
    {% for producer in producers or meta.producers[:1] or [none] %}
        {% set producer_parents = get_producer_parents(producer, meta.points) if producer else {} %}
        {% do queries.append({
            'sql': add_producer(sql, producer, meta.points),
            'schema': this.without_identifier() | string,
            'manifest': meta.manifest,
            'where': 'producer = ' ~ quote_literal(producer) if producer else meta.where,
            'parents': dict(producer_parents, **meta.parents),
            'unread_columns': list_unread_columns() if meta.makes_aggregates else [],
            'is_portable': meta.is_portable
                and (not producer or 'is_portable' in get_definition('producers')[producer]),
            'collects_runs': meta.collects_runs,
        }) %}
    {% endfor %}

    {% set model_name = quote_literal(this.identifier) %}
    {% set step_count = fetch_value(
        'select gridscore_plan_partitions(' ~ model_name ~ ', ' ~ quote_literal(tojson(queries))
        ~ ')'
    ) | int %}

    {# Each partition runs in its own thread. The setting is global, so no other model may run. #}
    {% set shares_threads = step_count > 4 and target.threads == 1 %}
    {% if shares_threads %}
        {% do run_query("set external_threads = least(2, current_setting('threads'))") %}
    {% endif %}
    {% for _ in range(step_count) %}
        {% set line = fetch_value('select gridscore_run_partition_step(' ~ model_name ~ ')') %}
        {% do log(line, info=true) %}
    {% endfor %}
    {% set paths = fetch_value('select gridscore_finish_partitions(' ~ model_name ~ ')') %}
    {% if shares_threads %}{% do run_query('reset external_threads') %}{% endif %}

    {{ return(replace_with_view(
        'from read_parquet(' ~ paths ~ ", hive_partitioning = false, filename = 'partition_file')"
    )) }}
{% endmaterialization %}


{% macro add_producer(sql, producer, points) -%}
    {%- if producer -%}
    with partition_forecasts as {{ get_cte_hint('not materialized') }} (
        {{ produce_forecasts(producer, points) }}
    )

    {% endif -%}
    select * from ({{ sql }}
    )
{%- endmacro %}


{# A partition's SQL has bare names, which resolve only to its declared parents. #}
{% macro ref() %}
    {% set relation = builtins.ref(*varargs, **kwargs) %}
    {% if execute and model.config.materialized in ('partitioned', 'ephemeral') %}
        {{ return(relation.include(database=false, schema=false)) }}
    {% endif %}
    {{ return(relation) }}
{% endmacro %}


{# The most common scopes. Keyword arguments are the other fields of a parent. #}
{% macro scope_by_files() %}
    {{ return(dict(kwargs, scope={'partition_file': 'partition_files'})) }}
{% endmacro %}

{% macro scope_by_series() %}
    {{ return(dict(kwargs, scope={'time_series_id': ['first_series_id', 'last_series_id']})) }}
{% endmacro %}


{#
    `rows`, which have their `work`, each with the number of its `batch`. A batch has about
    `work_per_gb` for each GB of the memory limit.
#}
{% macro assign_batches(rows, work_per_gb, order_by, partition_by='null') -%}
    select
        *,
        floor(
            (sum(work) over (partition by {{ partition_by }} order by {{ order_by }}) - work / 2)
            / ({{ work_per_gb }} * {{ select_setting('memory_limit_gb') }})
        ) as batch
    from {{ rows }}
{%- endmacro %}
