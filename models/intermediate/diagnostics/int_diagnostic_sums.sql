{{ configure_partitions('int_diagnostic_partitions', parents={
    'int_score_aggregates': scope_by_files(where="outcome = 'scored'"),
    'int_series': scope_by_series(columns=list_scoring_columns()),
}) }}

-- One statement makes both, so that the points are read once.
with sums as (
    select * from {{ ref('int_point_counts') }}
    union all by name
    select
        'week' as statistic,
        *
    from {{ ref('int_weekly_sums') }}
)

select * exclude (group_key, n_members)
from {{ ref('int_diagnostic_groups') }}
inner join sums using (group_key)
