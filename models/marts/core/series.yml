models:
  - name: series
    description: What scores are measured against. One row per series with observations.
    data_tests:
      - well_formed:
          name: series_is_well_formed
          arguments:
            key: [time_series_id]
            accepted:
              constraint_direction: [high, low]
              status: [ok, zero_capacity, no_history, dead_meter, sign_flip]
    columns:
      - {name: time_series_id, data_type: varchar, description: The series.}
      - {name: time_series_name, data_type: varchar, description: "Its name, or else its id."}
      - name: time_series_type
        data_type: varchar
        description: The series' type, or `unspecified`.
      - {name: units, data_type: varchar, description: "As given, or else MW."}
      - name: effective_capacity_mw
        data_type: double
        description: P99 of the absolute power over the history, or the latest supplied value.
      - name: is_capacity_supplied
        data_type: boolean
        description: The `effective_capacity` table gave the capacity.
      - name: constraint_direction
        data_type: varchar
        description: The side on which the limit lies.
      - {name: historical_p90, data_type: double, description: "10% of the history lies beyond it."}
      - {name: historical_p98, data_type: double, description: "2% of the history lies beyond it."}
      - {name: historical_p99, data_type: double, description: "1% of the history lies beyond it."}
      - {name: firm_rating_mw, data_type: double, description: As given. No rank uses it.}
      - {name: step_minutes, data_type: double, description: The length of one period.}
      - name: first_time
        data_type: timestamp
        description: Its first observation that is not reserved.
      - name: last_time
        data_type: timestamp
        description: Its last observation that is not reserved.
      - {name: n_readings, data_type: bigint, description: The observations in its history.}
      - {name: status, data_type: varchar, description: "`ok`, or why it has no normalised scores."}

  - name: folds
    description: One row per fold, whether declared or implied by the data.
    data_tests:
      - well_formed:
          name: folds_is_well_formed
          arguments:
            key: [fold_id]
            accepted:
              role: [leaderboard, dev, replicate, final_test, live]
    columns:
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: role, data_type: varchar, description: What its scores are for.}
      - {name: val_start, data_type: timestamp, description: The start of its scored window.}
      - {name: val_end, data_type: timestamp, description: "The end of that window, inclusive."}
      - name: train_start
        data_type: timestamp
        description: The start of its training window, if it has one.
      - name: train_end
        data_type: timestamp
        description: The end of its training window. If null, all that its first origin could see.
      - {name: is_declared, data_type: boolean, description: "It is a row of the `folds` table."}
