models:
  - name: int_diagnostic_partitions
    description: >-
      The manifest of the diagnostics. One row per experiment and batch of its files of score
      aggregates.

  - name: int_diagnostic_groups
    description: >-
      In the partition that is being built, one row per fold, series, horizon slice and shape.

  - name: int_diagnostic_points
    description: The partition's points, with observations and errors as shares of capacity.

  - name: int_diagnostic_pits
    description: The partition's points per group, week and pair of PIT ends.

  - name: int_point_counts
    description: >-
      The partition's histograms. One row per group, statistic and bin. `statistic` is `rank`,
      `pit`, `error`, `murphy` or a threshold's name.

  - name: int_weekly_sums
    description: >-
      The partition's observations below each level, and its sums along runs, which show timing. One
      row per group and week of valid time.

  - name: int_diagnostic_sums
    description: >-
      The single pass over the nested points. It holds the histograms and, as the statistic `week`,
      the weekly sums.

  - name: int_board_counts
    description: The histograms per experiment, fold, board and horizon slice.

  - name: int_board_weeks
    description: The weekly sums per experiment, fold, board and horizon slice.

  - name: int_board_sums
    description: >-
      The sums of band widths and of the quantile score's parts per experiment, fold, board and
      horizon slice, as shares of capacity.

  - name: int_calibration_evidence
    description: >-
      One row per experiment, fold, board and horizon slice, with its reliability at each level, the
      measures of each fault, and their block-bootstrap intervals.

  - name: int_threshold_bins
    description: The bins of probability at each threshold, with their step of the isotonic fit.
