{% set lists = ['target_series', 'placebo_series', 'constituents', 'leave_one_out_arms'] %}
{% set flags = [
    'is_post_hoc', 'is_screening', 'is_ablation', 'harm_overruled', 'acts_in_winter',
    'winter_confirmed', 'needs_serving_change',
] %}

select
    * exclude (file) replace (
        {% for name in lists %}
            {% set items = "string_split(coalesce(" ~ name ~ ", ''), ',')" %}
            list_sort(list_distinct({{ map_list(items, "nullif(trim(item), '')") }})) as {{ name }},
        {% endfor %}
        {% for name in flags %}
            coalesce({{ name }}, false) as {{ name }},
        {% endfor %}
        -- A study has at least the pre-registered arms that it lists.
        greatest(n_arms, 1, case
            when study_name is not null
                then count(case when is_post_hoc is not true then 1 end)
                    over (partition by study_name)
        end) as n_arms
    ),
    coalesce(target_slice, 'days_1_10') as gain_slice
from {{ source('raw', 'contrasts') }}
