{{ config(materialized='ephemeral') }}

with files as (
    select
        contrast_name,
        file
    from {{ source('raw', 'contrasts') }}
),

contrasts as (
    select *
    from {{ ref('stg_contrasts') }}
    inner join files using (contrast_name)
    -- A final test or an export reads only the experiments that it is given.
    where not exists (select 1 from {{ ref('int_job_experiments') }})
),

-- An arm that a setting leaves out is known, and is reported as not fitted.
known as (
    select
        'experiment' as kind,
        experiment_name as name
    from {{ ref('int_experiments') }}
    union
    select
        'experiment' as kind,
        unnest({{ quote_list(list_baselines()) }} || {{ select_setting('exclude_experiments') }})
            as name
    union
    select
        'series' as kind,
        time_series_id as name
    from {{ ref('stg_series_steps') }}
),

named as (
    {% for kind, column, names in [
        ('experiment', 'treatment', '[treatment]'),
        ('experiment', 'reference', '[reference]'),
        ('experiment', 'first_version', '[first_version]'),
        ('experiment', 'benchmark', '[benchmark]'),
        ('experiment', 'constituents', 'constituents'),
        ('experiment', 'leave_one_out_arms', 'leave_one_out_arms'),
        ('series', 'target_series', 'target_series'),
        ('series', 'placebo_series', 'placebo_series'),
    ] %}
        select
            file,
            contrast_name,
            '{{ kind }}' as kind,
            '{{ column }}' as column_name,
            unnest({{ names }}) as name
        from contrasts
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

faults as (
    select
        named.file,
        named.column_name,
        'unknown_' || kind as rule,
        'an unknown ' || kind as fault,
        format(
            'Contrast {} names {}. Did you mean {}?',
            named.contrast_name, named.name,
            first(known.name order by levenshtein(known.name, named.name), known.name)
        ) as example,
        'Correct the name, or remove the row.' as remedy
    from (from named anti join known using (kind, name)) as named
    inner join known using (kind)
    where named.name is not null
    group by named.file, named.column_name, kind, named.contrast_name, named.name
    union all
    select
        file,
        named.column_name,
        'same_arm' as rule,
        'its own treatment' as fault,
        format('Contrast {} compares {} with itself.', contrast_name, treatment) as example,
        'Name two different experiments.' as remedy
    from named
    inner join contrasts using (file, contrast_name)
    where
        named.kind = 'experiment'
        and named.column_name != 'treatment'
        and named.name = contrasts.treatment
    union all
    select
        file,
        'placebo_series' as column_name,
        'placebo_is_target' as rule,
        'one of its targets' as fault,
        format(
            'Contrast {} lists {} as both.',
            contrast_name, list_min(list_intersect(target_series, placebo_series))
        ) as example,
        'Choose placebos that the change is not aimed at.' as remedy
    from contrasts
    where list_has_any(target_series, placebo_series)
)

select
    'contrasts' as table_name,
    file,
    column_name,
    rule,
    count(*) as n_rows,
    format('{:,} ', count(*)) || if(count(*) = 1, 'entry names', 'entries name')
    || format(' {} in `{}`.', fault, column_name) as problem,
    min(example) as example,
    remedy
from faults
group by file, column_name, rule, fault, remedy
