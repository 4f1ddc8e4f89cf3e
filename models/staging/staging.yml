models:
  - name: stg_settings
    description: >-
      One row, with the settings that models read through select_setting(), and the fields of the
      job. So a model's SQL is the same for every input.
  - name: stg_series_steps
    description: One row per series that has observations.
    columns:
      - name: step_seconds
        description: The commonest length of a scored period, which `step_minutes` may raise.
      - name: longest_step_seconds
        description: The longest step that the series ever has.
      - name: step_changes
        description: Each step with the time from which it holds. Null if there is only one.
  - name: stg_observations
    description: One finite observation per series and period, timed in UTC at the period's end.
    columns:
      - name: period_seconds
        description: The time that it covers, which is 23 or 25 hours on the day of a clock change.
      - name: nominal_seconds
        description: The series' step at that time. Only values of one step are comparable.
  - name: stg_unaveraged_observations
    description: >-
      Each observation before averaging, with its `weight` in the period that ends at `period_end`.
      One that straddles two periods has a row for each.
  - name: stg_series
    description: One row per series of the `series` table. What it does not give is null.
  - name: stg_folds
    description: One row per declared fold. The ends of its windows are inclusive instants.
  - name: stg_experiment_tags
    description: One row per experiment, tag and item of the tag's list. Tag names are lower case.
  - name: stg_effective_capacity
    description: One row per series and the time from which a capacity holds, null if it is fixed.
  - name: stg_events
    description: One row per series, kind of event and span.
  - name: stg_contrasts
    description: One row per contrast, with its lists split. An attestation stays null if blank.
  - name: stg_weather
    description: One row per series and period end. A null series stands for all of them.
  - name: stg_weather_forecasts
    description: >-
      The filled fields of the weather forecasts, by series, run, valid time, member and feature.
      A null series stands for all of them. Times are as labelled.
  - name: stg_input_files
    description: One row per input file that has a usable header and is not excluded.
    columns:
      - name: file
        description: The path, relative to the data directory.
      - name: fingerprint
        description: Changes with the file's content and name, and the settings that bear on it.
  - name: stg_forecast_files
    description: >
      The index of forecast rows: one row per `read_path` and series. The rows themselves stay in
      Parquet until the collapse reads them.
    columns:
      - name: file
        description: The user's file, or the first of those that the rows came from.
      - name: read_path
        description: >
          A Parquet file of one experiment, fold and form, in long form with end-labelled UTC times.
          It is the user's own file if that fits, and otherwise a cached copy.
      - name: fingerprint
        description: Changes whenever the rows at `read_path` could.
      - name: valid_step_seconds
        description: The least gap between valid times in the first rows at `read_path`.
      - name: assumed_lead_seconds
        description: The lead that gave the rows their origins, if the file has none.
      - name: live_month
        description: >
          For live forecasts, the month in which a file's origins begin, or those of the files that
          overlap it. No point has rows under two months, so each month can be scored alone.
  - name: stg_input_violations
    description: >
      One row per file and broken rule. Staging leaves the bad rows out and goes on, so that a build
      reports every problem at once.
  - name: stg_input_issues
    description: The rows that ingestion skipped or corrected, counted by reason, file and series.
