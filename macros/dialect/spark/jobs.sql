{# In Spark's own dbt run: one query for the whole job, which writes one file for each partition. #}
{% materialization partitioned, adapter='spark' %}
    {% do run_query('drop table if exists ' ~ this) %}
    {% set meta = config.get('meta') %}
    {% set producer = fetch_value('select session.job.producer[0]') if meta.producers %}
    {% call statement('main') %}
        create table {{ this }} using parquet partitioned by (partition_number) as
        select /*+ repartition(partition_number) */ *
        from ({{ add_producer(sql, producer, meta.points) }})
    {% endcall %}
    {{ return({'relations': []}) }}
{% endmaterialization %}
