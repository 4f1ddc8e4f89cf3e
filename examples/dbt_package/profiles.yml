my_forecasts:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: my_forecasts.duckdb
