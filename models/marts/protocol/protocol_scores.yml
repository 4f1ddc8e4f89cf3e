models:
  - name: fold_plan
    description: >-
      The protocol's monthly folds. One row per fold, series in a group and origin month.
    data_tests:
      - well_formed:
          name: fold_plan_is_well_formed
          arguments:
            key: [fold_id, time_series_id, origin_month]
            accepted:
              status: [ok, cold_start]
    columns:
      - name: period
        data_type: varchar
        description: >-
          `scored` is the leaderboard folds, `replicate` the replicate folds.
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: series_group, data_type: varchar, description: "The series' group."}
      - {name: time_series_id, data_type: varchar, description: The series.}
      - name: origin_month
        data_type: timestamp
        description: The start of the UTC month whose runs are scored together.
      - name: training_cut
        data_type: timestamp
        description: >-
          A model for this month may train only on observations before this time: the month's start
          less the publication lag.
      - name: is_scored
        data_type: boolean
        description: The series has 12 months of observations before this month.
      - name: status
        data_type: varchar
        description: >-
          `ok`, or `cold_start` for a month that is scored only in the slice of that name.

  - name: protocol_scores
    description: >-
      The protocol's metrics on each experiment's own points. One row per experiment, period, series
      or group, slice and metric. A group pools its points.
    data_tests:
      - well_formed:
          name: protocol_scores_is_well_formed
          arguments:
            key: [experiment_name, period, series_group, time_series_id, slice, metric_name]
            nullable: [time_series_id]
            accepted:
              status: [ok, not_fitted, unavailable, no_points, zero_capacity, short_history, narrow_levels]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: period
        data_type: varchar
        description: >-
          `scored` is the leaderboard folds, `replicate` the replicate folds.
      - name: series_group
        data_type: varchar
        description: The group, or the group `_without_exceptions`.
      - name: time_series_id
        data_type: varchar
        description: The series, or null for the group.
      - name: slice
        data_type: varchar
        description: A lead band, or a population inside the headline band `days_1_10`.
      - {name: metric_name, data_type: varchar, description: The metric.}
      - name: value_points
        data_type: double
        description: In points, 1% of effective capacity. A coverage is a fraction.
      - name: value_mw
        data_type: double
        description: In MW. A coverage is the same fraction.
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - {name: is_thin, data_type: boolean, description: Under 100 points.}
      - {name: status, data_type: varchar, description: "`ok`, or why the value is null."}
      - {name: n_series, data_type: bigint, description: The series with points in the slice.}
      - name: n_not_fitted
        data_type: bigint
        description: The series for which the experiment has no forecast in the period.
      - name: first_month
        data_type: timestamp
        description: The first origin month that it covers.
      - {name: last_month, data_type: timestamp, description: The last origin month that it covers.}
      - {name: n_months, data_type: bigint, description: The origin months that it covers.}
      - {name: caveat, data_type: varchar, description: "The label that its group's numbers carry."}
      - {name: protocol_version, data_type: varchar, description: The version of the protocol.}
