{% set metrics = list_ranked_metrics() %}
{% set keys = 'board, horizon_slice, metric_name' %}

with contenders as (
    select * from {{ ref('int_contenders') }}
),

day_sums as not materialized (
    select
        board,
        horizon_slice,
        metric_name,
        position,
        time_series_id,
        local_date,
        n_points,
        case metric_name
            {% for metric in metrics %}
                when '{{ metric.name }}' then sum_{{ metric.score }}
            {% endfor %}
        end as loss
    from (
        select
            *,
            unnest([if(is_on_main_board, 'all', null), type_board]) as board
        from {{ ref('int_day_sums') }}
    )
    inner join contenders using (board, horizon_slice, experiment_name)
    where loss is not null
),

series_sums as (
    select
        {{ keys }},
        position,
        time_series_id,
        sum(loss) as series_loss,
        sum(n_points) as n_series_points
    from day_sums
    group by all
),

-- Every series has the same weight in a board's score.
day_parts as (
    select
        {{ keys }},
        position,
        local_date,
        sum(loss / n_series_points) as part
    from day_sums
    inner join series_sums using ({{ keys }}, position, time_series_id)
    group by all
),

-- The days that add most to the winner's lead over each rival.
dropped_days as (
    select
        {{ keys }},
        rival.position as rival_position,
        local_date,
        {{ round_for_ranking('rival.part - winner.part') }} as gain
    from day_parts as rival
    inner join day_parts as winner using ({{ keys }}, local_date)
    where winner.position = 1 and gain > 0
    qualify
        row_number() over (
            partition by {{ keys }}, rival_position order by gain desc, local_date asc
        ) <= {{ get_definition('influence').days }}
),

dropped_sums as (
    select
        {{ keys }},
        rival_position,
        position,
        time_series_id,
        sum(loss) as dropped_loss,
        sum(n_points) as n_dropped_points
    from day_sums
    inner join dropped_days using ({{ keys }}, local_date)
    group by all
),

tests as (
    select
        {{ keys }},
        rival_position,
        string_agg(cast(local_date as varchar), ', ' order by local_date) as days
    from dropped_days
    group by all
),

scores as (
    select
        {{ keys }},
        rival_position,
        days,
        position,
        {{ round_for_ranking('avg(
            (series_loss - coalesce(dropped_loss, 0))
            / nullif(n_series_points - coalesce(n_dropped_points, 0), 0)
        )') }} as other_days_score
    from tests
    inner join series_sums using ({{ keys }})
    left join dropped_sums using ({{ keys }}, rival_position, position, time_series_id)
    group by all
),

outcomes as (
    select
        {{ keys }},
        rival_position,
        days,
        arg_min(experiment_name, position) as winner_name,
        max(other_days_score) filter (where position = 1) as winner_score,
        arg_min(experiment_name, (other_days_score, position)) as other_days_winner_name,
        min(other_days_score) as other_days_winner_score
    from scores
    inner join contenders using ({{ keys }}, position)
    group by all
)

select * exclude (rival_position) from outcomes
where other_days_winner_name != winner_name
qualify rival_position = min(rival_position) over (partition by {{ keys }})
order by {{ keys }}
