models:
  - name: repair_parameters
    description: >-
      What each calibrated variant does to its parent. One row per variant, fold and horizon slice.
      A value becomes centre + shift × unit + scale × (value − centre).
    data_tests:
      - well_formed:
          name: repair_parameters_is_well_formed
          arguments:
            key: [experiment_name, fold_id, horizon_slice]
            accepted:
              status: [
                ok, no_training_forecasts, zero_capacity, too_few_points, no_spread, zero_error,
                no_gain,
              ]
    columns:
      - {name: experiment_name, data_type: varchar, description: The calibrated variant.}
      - {name: repair, data_type: varchar, description: "`inflated` or `recalibrated`."}
      - {name: parent_name, data_type: varchar, description: The experiment that it repairs.}
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: horizon_slice, data_type: varchar, description: The range of lead times.}
      - name: status
        data_type: varchar
        description: >-
          `ok`, or why these forecasts are left as they are.
      - {name: shift, data_type: double, description: "In `shift_unit`. 0 for inflation."}
      - name: shift_unit
        data_type: varchar
        description: >-
          `capacity`, the series' in the training window, or `width`, the forecast's own p90 less
          p10.
      - name: scale
        data_type: double
        description: About the mean for inflation, and the median for recalibration.
      - name: n_training_points
        data_type: bigint
        description: The training forecasts that were found.
      - {name: n_fitted_points, data_type: bigint, description: Those that the fit used.}
      - {name: n_series, data_type: bigint, description: The series with training forecasts.}
      - name: training_spread_skill_ratio
        data_type: double
        description: The parent's, on the training forecasts. Inflation only.
      - name: training_loss_before
        data_type: double
        description: Mean pinball loss over capacity on the sample. Recalibration only.
      - name: training_loss_after
        data_type: double
        description: The same at the best shift and scale, applied or not.
      - name: train_start
        data_type: timestamp
        description: The start of the training window, if it has one.
      - name: train_end
        data_type: timestamp
        description: The latest time of an observation that the fit could use.

  - name: repair_effects
    description: >-
      Every metric before and after a repair, on the scored points, as an unweighted mean over
      series. One row per calibrated variant, fold, horizon slice, metric and parameter.
    data_tests:
      - well_formed:
          name: repair_effects_is_well_formed
          arguments:
            key: [experiment_name, fold_id, horizon_slice, metric_name, metric_param]
    columns:
      - {name: experiment_name, data_type: varchar, description: The calibrated variant.}
      - {name: repair, data_type: varchar, description: "`inflated` or `recalibrated`."}
      - {name: parent_name, data_type: varchar, description: The experiment that it repairs.}
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - {name: metric_name, data_type: varchar, description: The metric.}
      - name: metric_param
        data_type: varchar
        description: Its level, band or threshold, or `all`.
      - {name: value_before, data_type: double, description: "The parent's value."}
      - {name: value_after, data_type: double, description: "The calibrated variant's value."}
      - {name: n_series, data_type: bigint, description: The series behind the value.}
      - {name: n_points, data_type: bigint, description: The points behind the value.}
