{#
    The fold that scores a forecast, or null. A final-test fold scores nothing. This and the next
    two macros read the columns of int_fold_windows.
#}
{% macro get_scoring_fold(given_fold_id, origin, valid_time) -%}
    {%- set is_scoring -%}
        item.role != 'final_test'
        and coalesce({{ given_fold_id }} = item.fold_id, {{ origin }} >= item.val_start)
        and {{ valid_time }} >= item.val_start and {{ origin }} <= item.val_end
    {%- endset -%}
    case
        when {{ given_fold_id }} = 'live' or {{ get_length('declared_folds') }} = 0
            then coalesce({{ given_fold_id }}, 'default')
        else {{ get_item(filter_list('declared_folds', is_scoring), 1) }}.fold_id
    end
{%- endmacro %}


{# Whether a forecast names a fold and is valid before that fold's window. #}
{% macro is_before_fold(given_fold_id, valid_time) -%}
    {{ count_items(
        'declared_folds', given_fold_id ~ ' = item.fold_id and item.val_start > ' ~ valid_time
    ) }} > 0
{%- endmacro %}


{# The final-test fold whose window holds a time, or `holdout`, or null. #}
{% macro get_reserved_window(time, windows='reserved_windows', first_time='reserved_from') -%}
    {%- set holds_time = '%s >= item.val_start and (%s > item.val_end) is not true' % (time, time) -%}
    case
        when {{ time }} >= {{ first_time }}
            then {{ get_item(filter_list(windows, holds_time), 1) }}.fold_id
    end
{%- endmacro %}


{% macro is_reserved(time) -%}
    {%- set column = '(select %s from ' ~ ref('int_fold_windows') ~ ')' -%}
    ({{ get_reserved_window(time, column % 'reserved_windows', column % 'reserved_from') }}
    is not null)
{%- endmacro %}


{# Only a final test has points in a fold that is not listed, or whose role is final_test. #}
{% macro get_evaluation_scope(role) -%}
    case coalesce({{ role }}, 'final_test')
        when 'live' then 'production_monitoring'
        when 'final_test' then 'ad_hoc'
        else {{ role }}
    end
{%- endmacro %}


{# Rows made for a final-test fold replace other folds' runs that overlap it. #}
{% macro drop_replaced_runs(aggregates) -%}
    select * from {{ aggregates }}
    where
        outcome != 'final_test'
        or given_fold_id = fold_id
        or not {{ is_among(
            'experiment_name, fold_id', 'experiment_name, unnest(given_fold_ids)',
            ref('int_experiments')
        ) }}
{%- endmacro %}


{# One row, with the time that the leaderboard's folds are `scored_from`. #}
{% macro select_scored_period() -%}
    select min(val_start) as scored_from from {{ ref('int_folds') }} where role = 'leaderboard'
{%- endmacro %}
