select experiment_name, origin_caveat
from experiments
where is_origin_assumed
order by experiment_name
