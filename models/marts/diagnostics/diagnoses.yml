models:
  - name: diagnoses
    description: >-
      What is wrong with a forecast, in words. One row per experiment, fold, board and horizon
      slice. How to read it: a fault is named only if it is statistically significant and exceeds a
      minimum size, and the first has priority. Stacked, `dispersion`, `overprediction` and
      `underprediction` make the quantile score, and unequal last two show bias.
    data_tests:
      - well_formed:
          name: diagnoses_is_well_formed
          arguments:
            key: [experiment_name, fold_id, board, horizon_slice]
            accepted:
              fault: [
                none, late, early, biased_high, biased_low, too_narrow, too_wide, thin_tails,
                suspected_leakage,
              ]
              inflation_repairs: ["yes", partly, "no"]
              status: [ok, too_few_weeks, all_tied]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: fold_id
        data_type: varchar
        description: The fold, or `all` for the leaderboard folds pooled.
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - name: fault
        data_type: varchar
        description: The first fault. With none, `none` if the status is `ok`, and otherwise null.
      - {name: faults, data_type: varchar, description: "Every fault found, separated by commas."}
      - {name: diagnosis, data_type: varchar, description: The faults in words.}
      - {name: evidence, data_type: varchar, description: "The figures behind them, in sentences."}
      - name: inflation_repairs
        data_type: varchar
        description: Whether widening could repair it. Null with no fault.
      - name: bias
        data_type: double
        description: >-
          How far the median is above the observations, in standard deviations of the error.
      - {name: bias_low, data_type: double, description: "The low end of its 99.9% interval."}
      - {name: bias_high, data_type: double, description: The high end.}
      - name: width_ratio
        data_type: double
        description: >-
          The forecast's spread over what its errors call for. Null if it gives no range, or nearly
          all observations are on one side.
      - name: width_ratio_low
        data_type: double
        description: The low end of its 99.9% interval.
      - {name: width_ratio_high, data_type: double, description: The high end.}
      - name: share_in_tails
        data_type: double
        description: The share of observations in the outer 4% of the forecast.
      - name: share_in_tails_low
        data_type: double
        description: The low end of its 99.9% interval.
      - {name: share_in_tails_high, data_type: double, description: The high end.}
      - name: tail_ratio
        data_type: double
        description: That share over what its bias and width explain.
      - {name: tail_ratio_low, data_type: double, description: "The low end of its 99.9% interval."}
      - {name: tail_ratio_high, data_type: double, description: The high end.}
      - name: late_gain
        data_type: double
        description: The share of the median's error that goes if it is moved one step earlier.
      - {name: late_gain_low, data_type: double, description: "The low end of its 99.9% interval."}
      - {name: late_gain_high, data_type: double, description: The high end.}
      - {name: early_gain, data_type: double, description: "The same, one step later."}
      - {name: early_gain_low, data_type: double, description: "The low end of its 99.9% interval."}
      - {name: early_gain_high, data_type: double, description: The high end.}
      - name: quantile_score
        data_type: double
        description: >-
          The mean pinball loss as a share of capacity. Null unless levels reach p1 and p99.
      - name: dispersion
        data_type: double
        description: The part of it that is paid for the bands' width.
      - name: overprediction
        data_type: double
        description: The part for bands that lie above the observation.
      - name: underprediction
        data_type: double
        description: The part for bands that lie below it.
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - name: n_weeks
        data_type: bigint
        description: The weeks that hold an observation which does not tie with the whole forecast.
      - {name: status, data_type: varchar, description: "`ok`, or why only leakage is tested."}
