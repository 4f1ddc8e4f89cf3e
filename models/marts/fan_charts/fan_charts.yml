models:
  - name: fan_charts
    description: >-
      A bounded sample of forecasts beside their observations: two weeks of at most 12 series and 10
      experiments, from the latest leaderboard fold. One row per experiment, series, week and valid
      time. A quantile is null where the experiment has no forecast or does not reach its level.
    data_tests:
      - well_formed:
          name: fan_charts_is_well_formed
          arguments:
            key: [experiment_name, time_series_id, week, valid_time]
            accepted:
              week: [typical, peak]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: time_series_id, data_type: varchar, description: The series.}
      - name: week
        data_type: varchar
        description: >-
          `peak` holds the most extreme scored observation in the constraint direction. `typical`
          has the median weekly peak. Weeks start on Monday, UTC.
      - {name: valid_time, data_type: timestamp, description: The end of the period.}
      - name: origin
        data_type: timestamp
        description: >-
          The run, the same for every experiment. It is the leader's latest at a lead of 6 hours or
          more, or else its earliest.
      - {name: observed, data_type: double, description: The observation.}
      - {name: p5, data_type: double, description: "The forecast's 5% quantile."}
      - {name: p10, data_type: double, description: "The forecast's 10% quantile."}
      - {name: p20, data_type: double, description: "The forecast's 20% quantile."}
      - {name: p50, data_type: double, description: "The forecast's 50% quantile."}
      - {name: p80, data_type: double, description: "The forecast's 80% quantile."}
      - {name: p90, data_type: double, description: "The forecast's 90% quantile."}
      - {name: p95, data_type: double, description: "The forecast's 95% quantile."}
