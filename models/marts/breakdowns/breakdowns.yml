models:
  - name: leaderboard_breakdowns
    description: >-
      A board's scores on its shared points, over all horizons, grouped by lead band, by month and
      by series. One row per board, fold, group and rank-eligible experiment.
    data_tests:
      - well_formed:
          name: leaderboard_breakdowns_is_well_formed
          arguments:
            key: [board, fold_id, dimension, dimension_value, experiment_name]
            accepted:
              dimension: [lead_band, origin_month, series]
    columns:
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - name: fold_id
        data_type: varchar
        description: The fold. `all` pools the leaderboard folds.
      - name: dimension
        data_type: varchar
        description: The dimension that the points are grouped by.
      - name: dimension_value
        data_type: varchar
        description: The lead band, the UTC month of the origin, or the series' id.
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: nmae
        data_type: double
        description: MAE of the median over capacity, as a mean over series.
      - {name: ncrps, data_type: double, description: CRPS over capacity.}
      - name: ntwcrps
        data_type: double
        description: twCRPS at `historical_p98`, over capacity.
      - {name: npinball, data_type: double, description: Mean pinball loss over capacity.}
      - {name: n_series, data_type: bigint, description: The series in the means.}
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - name: nmae_skill
        data_type: double
        description: 1 - `nmae` / that of `manual_heuristic`.
      - name: crps_skill
        data_type: double
        description: 1 - `ncrps` / that of `manual_heuristic`.
      - name: twcrps_skill
        data_type: double
        description: 1 - `ntwcrps` / that of `manual_heuristic`.
      - name: pinball_skill
        data_type: double
        description: 1 - `npinball` / that of `manual_heuristic`.
      - {name: is_thin, data_type: boolean, description: Under 100 points.}

  - name: level_scores
    description: >-
      Pinball loss by level and coverage by band, on each experiment's own points, as unweighted
      means over a board's series. One row per board, fold, experiment, metric and parameter.
    data_tests:
      - well_formed:
          name: level_scores_is_well_formed
          arguments:
            key: [board, fold_id, experiment_name, metric_name, metric_param]
            accepted:
              metric_name: [pinball_loss, picp]
    columns:
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - name: fold_id
        data_type: varchar
        description: The fold. `all` pools the leaderboard folds.
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: metric_name, data_type: varchar, description: The metric.}
      - {name: metric_param, data_type: varchar, description: The level or band.}
      - name: level
        data_type: double
        description: The quantile's level, or the band's nominal coverage.
      - name: metric_value
        data_type: double
        description: In the series' units, unless it is a ratio or a rate.
      - name: reference_value
        data_type: double
        description: The coverage of a calibrated forecast of its size. Null for pinball loss.
      - {name: n_series, data_type: bigint, description: The series in the mean.}
