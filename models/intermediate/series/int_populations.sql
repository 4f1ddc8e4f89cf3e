with populations as (
    select * from {{ ref('int_population_definitions') }}
),

available as (
    select population
    from {{ ref('int_population_availability') }}
    where is_available
)

select
    population,
    population_bit,
    is_diagnostic,
    population in (select available.population from available) as is_available,
    required_input,
    description
from populations
