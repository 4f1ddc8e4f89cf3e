"""Run the portable models on Spark, from within a DuckDB build.

dbt cannot be nested in one process, so `engine` starts `driver` as a child, which runs dbt-spark.
Only the child imports Spark.
"""
