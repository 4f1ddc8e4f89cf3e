models:
  - name: daily_scores
    description: >-
      Scores in the first decision window, on each experiment's own points. One row per experiment,
      fold, series and local day. Compare rows only where `n_points` agrees.
    data_tests:
      - well_formed:
          name: daily_scores_is_well_formed
          arguments:
            key: [experiment_name, fold_id, time_series_id, day]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: fold_id, data_type: varchar, description: The fold of the runs that met the gates.}
      - {name: time_series_id, data_type: varchar, description: The series.}
      - name: day
        data_type: date
        description: The day in `local_timezone` on which the periods start.
      - name: n_points
        data_type: bigint
        description: Its points. A period counts once for each gate that covers it.
      - {name: mae, data_type: double, description: "MAE of the median, in the series' units."}
      - {name: nmae, data_type: double, description: That over capacity.}
      - {name: mbe, data_type: double, description: The mean forecast less the observation.}
      - {name: ncrps, data_type: double, description: The boards' CRPS over capacity.}
      - name: peak_observed
        data_type: double
        description: The extreme observation among those points, in the constraint direction.
      - name: peak_forecast
        data_type: double
        description: The extreme median, each as of its period's last gate.
      - name: peak_timing_error_minutes
        data_type: double
        description: >-
          The forecast peak's time less the observed peak's. Of equal values, the earliest is the
          peak.
      - name: is_exceedance_observed
        data_type: boolean
        description: An observation was beyond the firm rating or, with none, `historical_p99`.
      - name: is_exceedance_forecast
        data_type: boolean
        description: >-
          At some gate, the level that it buys at, by default the p95 in the constraint direction,
          was beyond that limit.
