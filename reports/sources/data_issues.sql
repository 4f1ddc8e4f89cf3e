select format_identifier(issue) as issue, table_name, experiment_name, n_rows, example
from data_issues
order by all
