models:
  - name: int_training_statistics
    description: >-
      One row per fold and series, with what a metric's formula may read of its training window.

  - name: int_generated_partitions
    description: >-
      The manifest of the forecasts that gridscore makes itself, each with its `producer`, and of the
      user's ensembles that are scored again because their members are placed.

  - name: int_generated_ensemble_aggregates
    description: >-
      The score aggregates of the generated points and ensembles.

  - name: int_generated_quantile_aggregates
    description: >-
      The score aggregates of the generated quantile forecasts.

  - name: int_generated_aggregates
    description: >-
      The score aggregates of the baselines, calibrated variants and placed members, with the points
      that were not scored.

  - name: int_score_aggregates
    description: >-
      The score aggregates of every experiment's scored points. All metrics derive from it.

  - name: int_member_counts
    description: Scored points per experiment, fold, series and ensemble size.

  - name: int_series_totals
    description: Every score's sum per experiment, fold, series, horizon slice and population mask.

  - name: int_monitored_aggregates
    description: >
      int_score_aggregates, and the score aggregates of `live` forecasts of reserved times. Only
      monitoring may read it.

  - name: int_skipped_rows
    description: The inputs that were skipped or corrected. `gridscore check` prints it too.

  - name: int_export_partitions
    description: >-
      The manifest of the experiment to export.

  - name: int_exported_forecasts
    description: >-
      One row per forecast that `gridscore export` writes, at the delivery levels. Empty in any
      other build.
