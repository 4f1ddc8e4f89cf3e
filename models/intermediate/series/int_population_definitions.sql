{% set bits = get_population_bits() %}

with built_in as (
    select * from {{ ref('population_definitions') }}
),

-- In order of their first event, so that a later type leaves the others' bits unchanged.
event_types as (
    select
        event_type,
        row_number() over (order by min(start_time), event_type) as type_number
    from {{ ref('stg_events') }}
    where
        event_type != 'bad_data'
        and event_type not in (select built_in.population from built_in)
        and event_type || '_events' not in (select built_in.required_input from built_in)
    group by event_type
    qualify type_number <= {{ get_definition('max_event_types') }}
)

select
    *,
    cast(case population
        {% for population, bit in bits.items() %}
            when '{{ population }}' then {{ bit }}
        {% endfor %}
        else error('Population ' || population || ' has no predicate in macros/populations.')
    end as bigint) as population_bit,
    false as is_event_type
from built_in
union all by name
select
    event_type as population,
    false as is_diagnostic,
    event_type || '_events' as required_input,
    'The valid time lies in an event of this type.' as description,
    cast({{ bits.values() | max }} as bigint) << type_number as population_bit,
    true as is_event_type
from event_types
