select
    get_url_key(population) as population,
    format_identifier(population) as name,
    description,
    is_diagnostic,
    case
        when not is_available then 'Unavailable: needs ' || replace(required_input, '_', ' ')
        when is_diagnostic then 'Not for ranking'
        else 'Ranked'
    end as usage,
    row_number() over () as position
from populations
