{#
    The last step of `dbt build`. gridscore.engine.delivery decides what is published, and where.
    dbt also runs this hook in a project that installs this one as a package.
#}
{% macro publish(results) %}
    {% if not execute or target.profile_name != 'gridscore' %}{{ return('') }}{% endif %}
    {% set unfinished = results | rejectattr('status', 'in', ['success', 'pass', 'warn']) | list %}
    {% if flags.WHICH == 'build' and not flags.EMPTY and not unfinished %}
        {% do run_query('select gridscore_finish_build()') %}
    {% endif %}
    {{ return('') }}
{% endmacro %}
