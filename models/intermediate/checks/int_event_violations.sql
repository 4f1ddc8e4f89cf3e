{{ config(materialized='ephemeral') }}

{% set max_type_count = get_definition('max_event_types') %}

with populations as (
    select * from {{ ref('int_population_definitions') }}
),

without_population as (
    select
        *,
        event_type in (select populations.population from populations) as is_name_taken
    from {{ ref('stg_events') }}
    where
        event_type != 'bad_data'
        and event_type || '_events' not in (select populations.required_input from populations)
)

select
    'events' as table_name,
    file,
    'event_type' as column_name,
    if(is_name_taken, 'reserved_name', 'too_many_event_types') as rule,
    count(*) as n_rows,
    if(
        is_name_taken,
        'An `event_type` has the name of a built-in population.',
        'There are over {{ max_type_count }} new values of `event_type`, each a population.'
    ) as problem,
    min('Series ' || time_series_id || ' has `' || event_type || '`.') as example,
    if(
        is_name_taken,
        'Choose another name. The built-in types are `switching`, `load_shift`, `hard_example` '
        || 'and `bad_data`.',
        'Give events of one kind the same `event_type`.'
    ) as remedy
from without_population
group by file, is_name_taken
