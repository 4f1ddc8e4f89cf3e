-- The files whose footers describe every key column fully enough to stand for their rows.
select file_index
from row_groups
group by file_index
having bool_and(coalesce(
    case
        when list_contains(getvariable('name_headers'), header) then is_constant
        when list_contains(getvariable('range_headers'), header) then is_bounded
        else true
    end,
    false
));
