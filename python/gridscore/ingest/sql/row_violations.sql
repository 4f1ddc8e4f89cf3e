-- One row for each file, column and broken rule, with an example.
select
    file,
    broken.column_name,
    broken.rule,
    count(*) as n_rows,
    min_by(left(broken.field, 80), left(row_text, 160)) as field,
    list_sort(list(distinct left(broken.field, 80)) filter (broken.rule = 'bad_number'))[:10]
        as fields,
    max(try_cast(split_part(broken.field, chr(31), 2) as double)) as highest_period,
    min(left(row_text, 160)) as row_text
from (select file, row_text, unnest(broken_rules) as broken from invalid_rows)
where broken.rule is not null
group by all
order by all;
