models:
  - name: population_metrics
    description: >-
      Metrics per population, on each experiment's own points. Every metric has a row per board, and
      NMAE, CRPS and twCRPS a row per series too.
    data_tests:
      - well_formed:
          name: population_metrics_is_well_formed
          arguments:
            key: [
              experiment_name, fold_id, board, time_series_id, horizon_slice, population,
              metric_name, metric_param,
            ]
            nullable: [time_series_id]
            accepted:
              horizon_slice: [intraday, day_ahead, short_medium_range, extended_range, all]
              status: [ok, zero_capacity, zero_error, zero_scale, narrow_levels, no_history]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: power_fcst_model_name
        data_type: varchar
        description: Its model's name, or else its own.
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - name: time_series_id
        data_type: varchar
        description: The series, or null for the board's mean.
      - name: time_series_type
        data_type: varchar
        description: The type, or null on the board `all`.
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - {name: population, data_type: varchar, description: "A named set of points, or `all`."}
      - {name: metric_name, data_type: varchar, description: The metric.}
      - name: metric_param
        data_type: varchar
        description: Its level, band or threshold, or `all`.
      - name: metric_value
        data_type: double
        description: In the series' units, unless it is a ratio or a rate.
      - {name: status, data_type: varchar, description: "As in `forecast_metrics`."}
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - name: n_series
        data_type: bigint
        description: The series in the mean, which skips nulls.
      - name: is_diagnostic
        data_type: boolean
        description: The population is chosen by the outcome, so it must not rank.
      - {name: is_thin, data_type: boolean, description: Under 100 points.}
      - name: evaluation_scope
        data_type: varchar
        description: >-
          The fold's role; `production_monitoring` for `live`; `ad_hoc` in a final test.
