-- The casts and checks that apply to every row.

create macro trim_text(field) as nullif(trim(cast(field as varchar)), '');

create macro narrow_digits(text) as
if(strlen(text) = length(text), text, translate(text, '０１２３４５６７８９．－', '0123456789.-'));

-- Ids must match across files. macOS writes accents as separate characters, text pasted from a page
-- brings no-break and zero-width spaces, and fixed-width exports pad with control characters.
-- `id` is the trimmed `field`, which is cheaper to test.
create macro normalize_id(field, id) as case
    when
        strlen(field) = length(field)
        and field >= ' '
        and not (ends_with(field, chr(0)) or ends_with(field, chr(9)))
        then id
    else trim_text(translate(
        narrow_digits(nfc_normalize(id)),
        chr(0) || chr(9) || chr(10) || chr(13)
        || chr(160) || chr(8239) || chr(8203) || chr(65279),
        '      '
    ))
end;

-- Whether a field is blank, or one of the usual ways to write that it has no value.
create macro is_missing(field) as coalesce(
    upper(trim(cast(field as varchar)))
    in (
        '', 'NA', 'N/A', '<NA>', 'NAN', '-NAN', 'NAT', 'NULL', '\N', 'NONE', '-',
        '#N/A', '#DIV/0!', '#VALUE!', '#REF!', '#NUM!', '#NAME?', '#NULL!'
    ),
    true
);

create macro has_any_value(fields) as
list_bool_or(list_transform(fields, lambda field: not is_missing(field)));

-- An id that pandas widened to a float keeps its integer spelling.
create macro format_float_name(field) as
nullif(regexp_replace(cast(field as varchar), '\.0$', ''), 'nan');

create macro format_decimal_name(field) as
regexp_replace(cast(field as varchar), '\.0*$|(\.\d*?)0+$', '\1');

-- `none` is a valid value of a tag.
create macro parse_text(field, name) as if(is_missing(field) and name not ilike 'none', null, name);

create macro parse_keyword(field, name) as
if(is_missing(field), null, lower(translate(name, ' -', '__')));

create macro parse_boolean(field) as case
    when lower(trim_text(field)) in ('true', 't', 'yes', 'y', '1', '1.0') then true
    when lower(trim_text(field)) in ('false', 'f', 'no', 'n', '0', '0.0') then false
end;

create macro parse_integer(text) as
coalesce(try_cast(text as double), try_cast(replace(text, ',0', '.0') as double));

-- Far quicker than a cast, which consults the calendar.
create macro convert_to_utc(instant) as make_timestamp(epoch_us(cast(instant as timestamptz)));

-- Whether text is a number with the decimal mark `mark`, its thousands grouped or not.
create macro matches_number(text, mark, separator) as regexp_full_match(
    narrow_digits(text),
    '\s*[-+−]?(\d*|[1-9]\d{0,2}([' || separator || ' ''’\x{a0}\x{202f}]\d{3})+)'
    || '([' || mark || ']\d*)?([eE][-+]?\d+)?[\s\x{a0}]*'
);

create macro allows_decimal_point(text) as matches_number(text, '.', ',');

create macro allows_decimal_comma(text) as matches_number(text, ',', '.');

-- 1 if text can only have a decimal point, -1 if only a decimal comma, 0 if either, else null.
-- Semicolons are how a spreadsheet with decimal commas separates its fields.
create macro get_decimal_mark_vote(text, has_semicolons) as case
    when contains(text, ',')
        then case
            when not allows_decimal_comma(text) then if(allows_decimal_point(text), 1, null)
            when has_semicolons or not allows_decimal_point(text) then -1
            else 0
        end
    when text is null or not contains(text, '.') then null
    when not has_semicolons or text not like '%.___' then 1
    else if(allows_decimal_comma(text), 0, 1)
end;

-- '?' if every number of the file could have either mark.
create macro choose_decimal_mark(vote_sums) as
case sign(list_sum(vote_sums)) when -1 then ',' when 0 then '?' else '.' end;

create macro remove_grouping(text) as
translate(narrow_digits(text), '−'' ’' || chr(160) || chr(8239), '-');

create macro parse_number(text, mark) as case
    when mark = '.'
        then coalesce(
            try_cast(text as double),
            if(
                allows_decimal_point(text),
                try_cast(replace(remove_grouping(text), ',', '') as double),
                null
            )
        )
    when mark = ','
        then coalesce(
            if(contains(text, '.'), null, try_cast(replace(text, ',', '.') as double)),
            if(
                allows_decimal_comma(text),
                try_cast(translate(remove_grouping(text), ',.', '.') as double),
                null
            )
        )
    when not contains(text, '.') then try_cast(text as double)
end;

create macro get_number_rule(text, mark) as
if(mark = '?' and allows_decimal_point(text), 'ambiguous_decimal', 'bad_number');

create macro round_level(level) as round(nullif(level, 'nan'), 6);

-- The CSV reader is lenient, so that it takes mixed line endings and short rows. That would hide
-- extra fields and unclosed quotes.
create macro get_shape_rule(row_text, extra_field, delimiter, column_count) as case
    when extra_field is not null and trim(extra_field) <> '' then 'extra_cells'
    when not contains(row_text, chr(10)) then null
    when len(split(row_text, delimiter)) >= column_count then 'open_quote'
end;

-- The first field is tested first, which spares most rows a concatenation.
create macro has_any_field(row_text, first_field) as case
    when first_field >= '!' then true
    else trim(row_text, ' ' || chr(9) || chr(13) || chr(26)) <> ''
end;

create macro squash_text(text) as regexp_replace(text, '[\s\x{feff}"]', '', 'g');

create macro join_time_parts(date_part, second_part, separator) as
cast(date_part as varchar) || separator || cast(second_part as varchar);

create macro count_instants(earlier, later) as
case when earlier is null then 0 when earlier = later then 1 else 2 end;

-- Such as "1 row has" or "2 rows have".
create macro format_count(number, singular, plural) as
format('{:,} ', number) || if(number = 1, singular, plural);

-- An aggregate function: the commonest gap. The shortest wins a tie.
create macro get_modal_gap(gap_seconds) as list_min(list_transform(
    map_entries(histogram(gap_seconds)), lambda gap: (-cast(gap.value as bigint), gap.key)
))[2];
