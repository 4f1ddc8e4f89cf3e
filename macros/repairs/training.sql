{# The outcomes of valid forecasts outside reserved times, except for the fold `live`. #}
{% macro is_trainable(outcome) -%}
    {{ outcome }} in ('scored', 'training_forecast', 'outside_folds')
{%- endmacro %}


{#
    Pair forecasts with each fold that may learn from them. `points` has given_fold_id and
    valid_time, and the result adds fold_id and a `preference`, highest for the label to keep where
    several forecast one point: the fold's own, then none or an unlisted one, then the latest fold.
#}
{% macro select_training_points(points) -%}
    select
        points.*,
        training.fold_id,
        row(
            points.given_fold_id is not distinct from training.fold_id,
            coalesce(labelled.val_start, timestamp 'infinity'),
            coalesce(points.given_fold_id, '')
        ) as preference
    from {{ points }} as points
    inner join {{ ref('int_fold_training') }} as training
        on points.valid_time between training.train_start and training.train_end
    left join {{ ref('int_folds') }} as labelled on points.given_fold_id = labelled.fold_id
    where
        not {{ is_reserved('points.valid_time') }}
        -- A later fold's model may have been trained on the observations that this fold scores.
        and coalesce(labelled.val_start <= training.val_start, true)
{%- endmacro %}
