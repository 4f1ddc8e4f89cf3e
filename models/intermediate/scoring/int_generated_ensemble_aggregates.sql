{{ configure_partitions(
    'int_generated_partitions',
    parents=get_observation_parents(),
    producers=list_producers('form', ['point', 'ensemble']),
    is_portable=true,
    makes_aggregates=true,
    columns_like='int_ensemble_aggregates'
) }}

select * from ({{ score_members('partition_forecasts') }})
