models:
  - name: monitoring
    description: >-
      The fold `live` over trailing windows, on each experiment's own points. One row per
      experiment, board, horizon slice, window and time, and per series at the latest time. Scores
      are unweighted means over series, and are never ranked. How to read it: plot a score against
      `as_of`. The 7-day line shows drift, and a jump in the 24-hour line or in `n_silent_series`
      shows an incident.
    data_tests:
      - well_formed:
          name: monitoring_is_well_formed
          arguments:
            key: [experiment_name, board, time_series_id, horizon_slice, trailing_window, as_of]
            nullable: [time_series_id]
            accepted:
              status: [ok, no_points, zero_capacity, no_history]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - name: time_series_id
        data_type: varchar
        description: The series, or null for the board's mean.
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - name: trailing_window
        data_type: varchar
        description: >-
          `24h` or `7d`. It holds the valid times after its start, up to and at `as_of`.
      - name: as_of
        data_type: timestamp
        description: The window's end, which is the latest time or a UTC midnight before it.
      - name: is_latest
        data_type: boolean
        description: >-
          The window ends at `monitoring_as_of`. By default that is the latest observation or, if
          later, the latest live origin less the publication lag.
      - {name: n_points, data_type: bigint, description: The points in the window.}
      - {name: n_series, data_type: bigint, description: The series that have any.}
      - name: n_silent_series
        data_type: bigint
        description: The series that the experiment has forecast live, but with no point here.
      - {name: nmae, data_type: double, description: MAE of the median over capacity. The headline.}
      - {name: ncrps, data_type: double, description: CRPS over capacity.}
      - name: ntwcrps
        data_type: double
        description: twCRPS at `historical_p98`, over capacity.
      - {name: mae, data_type: double, description: "MAE of the median, in the series' units."}
      - {name: crps, data_type: double, description: "CRPS by the experiment's `crps_estimator`."}
      - name: mean_pinball_loss
        data_type: double
        description: The mean over the 13 delivery levels.
      - {name: npinball, data_type: double, description: Mean pinball loss over capacity.}
      - {name: rmse, data_type: double, description: RMSE of the mean.}
      - {name: nrmse, data_type: double, description: RMSE over capacity.}
      - {name: mbe, data_type: double, description: Bias of the mean. Above 0 is too high.}
      - {name: nmbe, data_type: double, description: Bias over capacity.}
      - {name: mae_p95, data_type: double, description: MAE of the p95 operating point.}
      - {name: nmae_p95, data_type: double, description: That over capacity.}
      - {name: mbe_p95, data_type: double, description: Bias of the p95 operating point.}
      - {name: nmbe_p95, data_type: double, description: That over capacity.}
      - name: spread_skill_ratio
        data_type: double
        description: 1 is calibrated; under 1 is too narrow.
      - name: picp_p10_p90
        data_type: double
        description: The share of observations in the p10 to p90 band.
      - name: picp_p10_p90_reference
        data_type: double
        description: That share for a calibrated forecast of its size.
      - name: exceedance_rate_p95
        data_type: double
        description: The share of observations above its p95.
      - name: exceedance_rate_p95_reference
        data_type: double
        description: That share for a calibrated forecast of its size.
      - {name: brier, data_type: double, description: "Brier score at `historical_p98`."}
      - {name: status, data_type: varchar, description: "`ok`, or why `nmae` is null."}
      - {name: evaluation_scope, data_type: varchar, description: "Always `production_monitoring`."}
