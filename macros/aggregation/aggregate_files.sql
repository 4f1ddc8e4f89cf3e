{#
    The manifest of a pass that unnests the points of score aggregates: their files, in batches that
    fit in memory. A large experiment has its own batches, so that adding one invalidates no other's
    cache entries. Small experiments share batches if `can_share`.
#}
{% macro batch_aggregate_files(aggregates, can_share=true) -%}
    with owners as (
        select
            experiment_name,
            {%- if can_share %}
            {{ get_batch_owner('experiment_name', 'sum(n_points)') }} as owner
        from {{ ref('int_row_sets') }}
            {%- else %}
            experiment_name as owner
        from {{ aggregates }}
            {%- endif %}
        group by experiment_name
    ),

    -- A file holds whole runs. Live ones come last, so that each day leaves earlier batches cached.
    files as (
        select
            owner,
            experiment_name,
            partition_file,
            min((
                case when fold_id = 'live' then epoch(origin_month) else 0 end,
                fold_id, time_series_id, first_origin, experiment_name
            )) as file_order,
            min(time_series_id) as first_series_id,
            max(time_series_id) as last_series_id,
            sum(n_points) as work
        from {{ aggregates }}
        inner join owners using (experiment_name)
        group by owner, experiment_name, partition_file
    )

    select
        min(first_series_id) as first_series_id,
        max(last_series_id) as last_series_id,
        list(distinct experiment_name) as experiment_names,
        list(partition_file) as partition_files,
        coalesce(owner, 'shared points') as partition_label
    from ({{ assign_batches('files', get_points_per_gb(), 'file_order, partition_file', 'owner') }})
    group by owner, batch
{%- endmacro %}


{# The owner of batches that nothing else shares, or null where there are too few points. #}
{% macro get_batch_owner(owner, n_points) -%}
    case
        when {{ n_points }} > {{ get_points_per_gb() }} * {{ select_setting('memory_limit_gb') }} / 10
            then {{ owner }}
    end
{%- endmacro %}


{# The number of points that one partition of such a pass reads, per GB of the memory limit. #}
{% macro get_points_per_gb() %}
    {{ return(250000) }}
{% endmacro %}
