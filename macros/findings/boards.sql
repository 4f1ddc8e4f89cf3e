{# Up to three of the list `names`, in prose. It reads the column `assumed_names`. #}
{% macro format_names(names) -%}
    list_reduce(
        list_transform(coalesce({{ names }}, [null])[:3], lambda name: {{ quote_name('name') }}
            || if(list_contains(assumed_names, name), ' (assumed origins)', ''))
        || case when len({{ names }}) > 3 then [len({{ names }}) - 3 || ' more']
            when len({{ names }}) = 0 then [null] else [] end,
        lambda prose, name, index:
            prose || if(index < least(len({{ names }}), 4), ', ', ' and ') || name
    )
{%- endmacro %}


{# These two read a row of the definition `ranked_metrics`. The decimals are enough for `gap`. #}
{% macro format_score(score, gap=none) -%}
    printf('%.' || cast(if(
        {{ gap or score }} > 1e-12, greatest(decimals, -floor(log10({{ gap or score }})) - 2), decimals
    ) as integer) || 'f%%', 100 * {{ score }})
{%- endmacro %}


{% macro describe_score(score, skill) -%}
    concat('its ', noun, ' is ', {{ format_score(score) }}, ' of capacity', ', ' || case
        when {{ skill }} < -99 then 'over 100 times'
        when {{ skill }} < -1 then printf('%.1f times', 1 - {{ skill }})
        when abs({{ skill }}) < 1e-9 then 'level with'
        else case
            when abs({{ skill }}) < 0.0005 then 'under 0.1%'
            when {{ skill }} between 0.9995 and 1 - 1e-9 then 'over 99.9%'
            else {{ format_percent('abs(' ~ skill ~ ')') }}
        end || if({{ skill }} > 0, ' less than', ' more than')
    end || ' the manual method''s')
{%- endmacro %}
