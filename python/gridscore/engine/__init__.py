"""Run dbt on a data directory: the plugin, the job, the cache and publishing."""
