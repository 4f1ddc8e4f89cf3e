models:
  - name: int_week_partitions
    description: >-
      The files of score aggregates to sum by week, in batches. None where blocks are months.

  - name: int_week_sums
    description: Per partition, the ranked scores' sums of an experiment, chunk and week of origins.

  - name: int_block_sums
    description: >-
      The ranked scores' sums per experiment, pattern, series, origin month, population mask and
      block. A block is a UTC month of origins, or a week from Monday when the leaderboard's months
      are few.

  - name: int_resampled_tables
    description: >-
      The leaderboard's tables that get intervals, one row per board, fold, horizon slice and
      population. Those with the same points and experiments share a `table_id`.

  - name: int_board_blocks
    description: >-
      The rank-eligible experiments' sums on their common points, per table, series and block.
      The tests read one table at a time.

  - name: int_pair_tests
    description: One row per table, metric and unordered pair, with its interval and p-value.

  - name: int_experiment_tests
    description: >-
      Per table, metric and experiment: a row for its membership of the confidence set, and a
      row for its interval of skill against each baseline.

  - name: int_board_uncertainty
    description: Those results as leaderboard columns.

  - name: int_interval_trials
    description: Seeded simulations of the intervals and tests, one row per case and method.

  - name: int_contenders
    description: >-
      The winner and its nearest rivals, per board, metric and horizon slice that a headline can
      come from. Suspects of leakage are left out.

  - name: int_contender_chunks
    description: The chunks on those boards. Its rows stay the same when an experiment is added.

  - name: int_day_partitions
    description: The files of the contenders' score aggregates, in batches.

  - name: int_day_sums
    description: >-
      Per partition, the ranked scores' sums of an experiment, series and local day, by the boards
      that the points are on.
