sources:
  - name: raw
    schema: raw
    description: >
      The data directory as python/gridscore/ingest reads it before any model runs. Rows are typed,
      in UTC and unique by key, and invalid ones are left out. A table that has no files is empty.
    tables:
      - name: observations
      - name: averaged_observations
      - name: series_steps
      - name: forecast_files
      - name: series
      - name: folds
      - name: experiments
      - name: effective_capacity
      - name: events
      - name: weather
      - name: contrasts
      - name: weather_forecasts
      - name: input_files
      - name: violations
      - name: issues
