models:
  - name: completeness
    description: >-
      What each experiment lacks of the points that any experiment has. One row per experiment,
      fold, and series, month or horizon slice.
    data_tests:
      - well_formed:
          name: completeness_is_well_formed
          arguments:
            key: [experiment_name, fold_id, dimension, dimension_value]
            accepted:
              dimension: [all, series, origin_month, horizon_slice]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: fold_id, data_type: varchar, description: The fold.}
      - name: dimension
        data_type: varchar
        description: The dimension that the points are grouped by.
      - {name: dimension_value, data_type: varchar, description: "The series, month or slice."}
      - {name: n_points, data_type: bigint, description: The points that it has.}
      - {name: n_expected, data_type: bigint, description: The points that any experiment has.}
      - {name: n_missing, data_type: bigint, description: The points that it lacks.}
      - {name: share_present, data_type: double, description: The share that it has.}

  - name: tag_performance
    description: >-
      The mean board scores of the ranked experiments that carry a tag's value. One row per board,
      fold, horizon slice, tag and value.
    data_tests:
      - well_formed:
          name: tag_performance_is_well_formed
          arguments:
            key: [board, fold_id, horizon_slice, tag_name, tag_value]
    columns:
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - name: fold_id
        data_type: varchar
        description: The fold. `all` pools the leaderboard folds.
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - {name: tag_name, data_type: varchar, description: "A column of the `experiments` table."}
      - {name: tag_value, data_type: varchar, description: One of its values.}
      - {name: n_experiments, data_type: bigint, description: The experiments in the means.}
      - {name: nmae, data_type: double, description: "Their mean `nmae`."}
      - {name: ncrps, data_type: double, description: "Their mean `ncrps`."}
      - {name: ntwcrps, data_type: double, description: "Their mean `ntwcrps`."}
      - {name: npinball, data_type: double, description: "Their mean `npinball`."}
      - {name: crps_skill, data_type: double, description: "Their mean `crps_skill`."}
      - {name: best_experiment_name, data_type: varchar, description: The best of them by NMAE.}

  - name: series_eligibility
    description: Which series are on each fold's boards. One row per fold and series.
    data_tests:
      - well_formed:
          name: series_eligibility_is_well_formed
          arguments:
            key: [fold_id, time_series_id]
            accepted:
              status: [ok, short_history, readings_end_early, dead_meter, sign_flip]
    columns:
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: time_series_id, data_type: varchar, description: The series.}
      - {name: is_eligible, data_type: boolean, description: It counts on the boards.}
      - {name: status, data_type: varchar, description: "`ok`, or why it does not."}

  - name: populations
    description: One row per population, with whether the data directory has its input.
    data_tests:
      - well_formed:
          name: populations_is_well_formed
          arguments:
            key: [population]
    columns:
      - {name: population, data_type: varchar, description: Its name.}
      - {name: is_diagnostic, data_type: boolean, description: It is chosen by the outcome.}
      - {name: is_available, data_type: boolean, description: Some series has its input.}
      - {name: required_input, data_type: varchar, description: The input that it needs.}
      - {name: description, data_type: varchar, description: Its rule.}
