{#
    Digests for published ids and for samples. DuckDB's hash() changes between versions, so it is
    only for cache keys and for matching within one build.
#}

{#
    62 bits from two BIGINTs: the squares of two linear forms, each modulo a 31-bit prime. It is
    plain arithmetic that cannot overflow, so every engine agrees, and it is as fast as hash().
#}
{% macro digest_integers(left, right) -%}
    (
        {%- for prime, left_factor, right_factor, shift in [
            (2147483647, 950706376, 742938285, 2147483648),
            (2147483629, 630360016, 397204094, 1),
        ] %}
        {%- set residue -%}
            ((
                ({{ left }}) % {{ prime }} * {{ left_factor }}
                + ({{ right }}) % {{ prime }} * {{ right_factor }} + 123456789
            ) % {{ prime }})
        {%- endset %}
        {{ '+ ' if not loop.first }}{{ residue }} * {{ residue }} % {{ prime }} * {{ shift }}
        {%- endfor %}
    )
{%- endmacro %}


{# 60 bits from a few columns of any type. It is too slow for every point or observation. #}
{% macro digest_columns(columns) -%}
    cast('0x' || left(md5(to_json([
        cast({{ columns | join(' as varchar), cast(') }} as varchar)
    ])), 15) as bigint)
{%- endmacro %}


{# A point's digest within its fold and series. #}
{% macro digest_point() -%}
    {{ digest_integers(get_epoch_microseconds('origin'), get_epoch_microseconds('valid_time')) }}
{%- endmacro %}


{#
    An aggregate function over the points of one fold and series. It is the XOR of its subsets'
    values.
#}
{% macro digest_row_set() -%}
    bit_xor({{ digest_point() }})
{%- endmacro %}
