{# The partition's score aggregates that have a row in its int_row_sets. #}
{% macro select_eligible_aggregates() -%}
    select *, {{ get_aggregate_id() }} as aggregate_id
    from {{ ref('int_board_aggregates') }}
    where {{ is_among(
        'experiment_name, ' ~ get_aggregate_id(), 'experiment_name, aggregate_id',
        ref('int_row_sets')
    ) }}
{%- endmacro %}


{# The parent int_row_sets: the rows of the partition's experiments and series that meet `where`. #}
{% macro scope_by_row_sets(where='true') %}
    {{ return({
        'columns': ['experiment_name', 'aggregate_id', 'aggregate_fingerprint'],
        'where': where,
        'scope': {
            'experiment_name': 'experiment_names',
            'series_id': ['first_series_id', 'last_series_id'],
        },
    }) }}
{% endmacro %}


{#
    Whether a row's `keys` are among a relation's `their_keys`, which must have the same types.
    A plain IN would become a join, for which DuckDB may hold every score aggregate's points in
    memory.
#}
{% macro is_among(keys, their_keys, relation, condition='true') -%}
    coalesce(hash(row({{ keys }})) in (
        select hash(row({{ their_keys }})) from {{ relation }} where {{ condition }}
    ), false)
{%- endmacro %}
