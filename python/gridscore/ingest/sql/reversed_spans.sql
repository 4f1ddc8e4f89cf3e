-- Report the rows of `spans` that end before they start.
insert into violations by name
select
    file,
    getvariable('end_name') as column_name,
    'reversed_span' as rule,
    count(*) as n_rows,
    format_count(count(*), 'row has', 'rows have')
    || format(' `{}` before `{}`.', getvariable('end_name'), getvariable('start_name')) as problem,
    min(concat(label, ' runs from ', span_start, ' to ', date_trunc('second', span_end), '.'))
        as example,
    'Swap the two, or check the order of day and month.' as remedy
from spans
where span_end < span_start
group by file;
