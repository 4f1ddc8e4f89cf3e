-- Report the rows that share a key. `repeated_rows` has each one's `row_key`, its `key_text`, and
-- the name and value of its other `fields`.
insert into violations by name
with conflicts as (
    select
        max(file) as file,
        key_text,
        field.name as column_name,
        list(distinct coalesce(field.value, 'a blank')) as field_values
    from (select file, row_key, key_text, unnest(fields) as field from repeated_rows)
    group by row_key, key_text, field.name
    having len(field_values) > 1
)

select
    file,
    column_name,
    'conflicting_rows' as rule,
    count(*) as n_rows,
    format_count(count(*), 'entry has', 'entries have')
    || format(' conflicting values of `{}`.', column_name) as problem,
    min(key_text || ' has ' || array_to_string(list_sort(field_values)[:3], ' and ') || '.')
        as example,
    format('Keep one row for each {}.', getvariable('key_names')) as remedy
from conflicts
group by file, column_name;

insert into issues by name
select 'repeated_row' as issue, sum(row_count - 1) as n_rows, min(key_text) as example
from (select key_text, count(*) as row_count from repeated_rows group by row_key, key_text, fields)
where row_count > 1
having count(*) > 0;

create or replace view distinct_rows as
select * exclude (key_hash) from hashed_rows anti join repeated_rows using (key_hash)
union all
select * exclude (key_hash, row_key, key_text, fields)
from repeated_rows
qualify row_number() over (partition by row_key order by file) = 1;
