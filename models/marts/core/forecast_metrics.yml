models:
  - name: forecast_metrics
    description: >-
      Every metric on each experiment's own points. One row per experiment, fold, series, horizon
      slice, metric and parameter. Rank with `leaderboard`, which uses shared points.
    data_tests:
      - well_formed:
          name: forecast_metrics_is_well_formed
          arguments:
            key: [
              experiment_name, fold_id, time_series_id, horizon_slice, metric_name, metric_param,
            ]
            accepted:
              horizon_slice: [intraday, day_ahead, short_medium_range, extended_range, all]
              status: [ok, zero_capacity, zero_error, zero_scale, narrow_levels, no_history]
              evaluation_scope: [leaderboard, dev, replicate, production_monitoring, ad_hoc]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: power_fcst_model_name
        data_type: varchar
        description: Its model's name, or else its own.
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: time_series_id, data_type: varchar, description: The series.}
      - name: time_series_type
        data_type: varchar
        description: The series' type, or `unspecified`.
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - {name: metric_name, data_type: varchar, description: The metric.}
      - name: metric_param
        data_type: varchar
        description: Its level, band or threshold, or `all`.
      - name: metric_value
        data_type: double
        description: In the series' units, unless it is a ratio or a rate.
      - name: status
        data_type: varchar
        description: >-
          `ok`, or why the value is null. `narrow_levels` also flags the tail scores of quantiles
          that do not reach p5 and p95.
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - name: evaluation_scope
        data_type: varchar
        description: >-
          The fold's role; `production_monitoring` for `live`; `ad_hoc` in a final test.
