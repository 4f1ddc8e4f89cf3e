models:
  - name: int_forecast_partitions
    description: >-
      The manifest of the user's forecasts. One row per experiment, fold and batch of series.

  - name: int_repair_partitions
    description: >-
      The manifest of the calibrated variants, which repeats the partitions of their parents.

  - name: int_requested_variants
    description: >-
      One row per calibrated variant that the settings ask for. A job that names experiments makes
      only those with `is_in_job`.

  - name: int_training_partitions
    description: >-
      The manifest of the training forecasts, up to the last training time.

  - name: int_training_forecasts
    description: >-
      The early forecasts of each experiment that has a calibrated variant. One row per point and
      fold label, with the errors that the fits need.

  - name: int_training_capacities
    description: >-
      One row per fold and series, with its capacity in the training window. Empty with no
      calibrated variants.

  - name: int_repair_fits
    description: One row per calibrated variant, fold and horizon slice, with its shift and scale.

  - name: int_job_experiments
    description: >
      The experiments that the job names, each with its `role`: `champion` or `reference` in a final
      test, or `export`. A build or a check names none.

  - name: int_job_scope
    description: >
      One row per experiment: whether this job checks its rows (`is_read`), computes its scores
      (`is_scored`) and lets them reach a mart (`is_reported`).

  - name: int_experiments
    description: >-
      One row per experiment, numbered in name order. A user's experiment replaces a baseline of its
      name.

  - name: int_ensemble_aggregates
    description: >-
      The one pass over the member rows of point and ensemble forecasts. One row per score
      aggregate, shape and outcome, with its sums and its nested points.

  - name: int_quantile_aggregates
    description: >-
      The one pass over the rows of quantile forecasts and ensembles of quantiles. The rows of
      int_ensemble_aggregates, and one more per partition and series that counts descending
      forecasts.

  - name: int_placed_experiments
    description: >-
      The user's ensembles whose members are too regular to be random draws. The fair CRPS would
      flatter them. docs/metrics.md has the test.

  - name: int_user_aggregates
    description: >-
      The score aggregates of all the user's forecasts, with the points that were skipped or faulty.

  - name: int_row_outcomes
    description: >-
      One row per experiment and outcome of its forecast rows, with a count and an example.
      `series_counts` has the same by series, in rows of the input files.

  - name: int_row_violations
    description: >-
      One row per rule that an input file or a forecast's rows break. If there is any, no baseline
      is made.
