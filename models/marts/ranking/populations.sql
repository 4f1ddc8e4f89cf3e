select
    population,
    is_diagnostic,
    is_available,
    required_input,
    description
from {{ ref('int_populations') }}
order by population_bit
