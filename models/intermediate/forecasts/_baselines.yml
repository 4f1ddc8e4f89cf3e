models:
  - name: int_baseline_row_sets
    description: >-
      The distinct sets of points in each fold, series and origin month, each with one experiment
      that has it. `experiment_name` is null for the daily runs that are used when there is none.

  - name: int_baseline_batches
    description: The manifest of the baselines' points. One row per fold and batch of row sets.

  - name: int_baseline_points
    description: >-
      One row per fold, series, origin and valid time that the baselines forecast. The origin is
      that of a run, a gate, or both.

  - name: int_fold_training
    description: >-
      One row per fold but the final tests. A fitted model may learn from the unreserved
      observations from `train_start` to `train_end` inclusive, all of which are usable at
      `first_origin`.

  - name: int_holiday_analogue_days
    description: One row per local day and earlier day that the holiday-aligned baseline uses.

  - name: int_baseline_partitions
    description: The manifest of the baselines' forecasts. One row per baseline and batch.
