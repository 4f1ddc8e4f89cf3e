models:
  - name: comparisons
    description: >-
      Every ordered pair of ranked experiments, on the board's points in the pooled leaderboard
      folds. One row per pair, board, horizon slice and metric.
    data_tests:
      - well_formed:
          name: comparisons_is_well_formed
          arguments:
            key: [experiment_name, reference_name, board, horizon_slice, metric_name]
            accepted:
              status: [ok, too_few_blocks]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: reference_name, data_type: varchar, description: The experiment it is compared with.}
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - name: metric_name
        data_type: varchar
        description: "`nmae`, `ncrps`, `ntwcrps` or `npinball`."
      - name: status
        data_type: varchar
        description: "`ok`, or `too_few_blocks`: under 4 blocks give no interval and no p-value."
      - name: difference
        data_type: double
        description: Its leaderboard value less the reference's. Below 0 is better.
      - {name: ci_low, data_type: double, description: The lower end of the 95% interval.}
      - {name: ci_high, data_type: double, description: The upper end of the 95% interval.}
      - name: p_value
        data_type: double
        description: >-
          Of the two-sided Diebold-Mariano test. It is under 0.05 exactly if the interval excludes
          zero.
      - name: p_value_holm
        data_type: double
        description: Holm-adjusted over the unordered pairs of this board, horizon slice and metric.
      - {name: n_series_won, data_type: bigint, description: The series on which it is better.}
      - {name: n_series_lost, data_type: bigint, description: The series on which it is worse.}
      - {name: n_series, data_type: bigint, description: "The series compared, ties included."}
      - {name: share_of_series_won, data_type: double, description: "`n_series_won` / `n_series`."}
      - {name: n_points, data_type: bigint, description: The board's shared points.}
      - {name: n_months, data_type: bigint, description: The UTC months in which they have origins.}
      - {name: block_unit, data_type: varchar, description: "The tests' blocks: `month` or `week`."}
      - {name: n_blocks, data_type: bigint, description: How many of those there are.}
      - {name: row_set_id, data_type: varchar, description: The board's fingerprint of its points.}
