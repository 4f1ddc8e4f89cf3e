models:
  - name: experiments
    description: One row per experiment, baselines included.
    data_tests:
      - well_formed:
          name: experiments_is_well_formed
          arguments:
            key: [experiment_name]
            accepted:
              representation: [point, ensemble, quantiles, ensemble_of_quantiles]
              crps_estimator: [fair, plain, mixed, exact]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: power_fcst_model_name
        data_type: varchar
        description: Its model's name, or else its own.
      - {name: representation, data_type: varchar, description: The form of its forecasts.}
      - name: is_baseline
        data_type: boolean
        description: It is a baseline, built in or supplied under a baseline's name.
      - {name: is_built_in, data_type: boolean, description: gridscore made its forecasts.}
      - name: is_origin_assumed
        data_type: boolean
        description: Some of its origins come from `assumed_lead_hours`.
      - {name: origin_caveat, data_type: varchar, description: What that means for its scores.}
      - name: parent_name
        data_type: varchar
        description: The experiment that a calibrated variant repairs.
      - name: has_placed_members
        data_type: boolean
        description: Its members are not random draws, by its tag or by the gaps between them.
      - name: is_leakage_suspected
        data_type: boolean
        description: >-
          It seems to use observations from after its origins, and `leakage_allowlist` does not name
          it.
      - {name: leakage_evidence, data_type: varchar, description: "Why, in sentences."}
      - name: crps_estimator
        data_type: varchar
        description: >-
          The CRPS that boards use for it. `mixed` is fair, but plain at points with under 5
          members.
      - name: min_members
        data_type: integer
        description: The fewest members at a point. Null for quantiles.
      - {name: max_members, data_type: integer, description: The most members at a point.}
      - {name: mean_members, data_type: double, description: The mean over its points.}
      - {name: n_series, data_type: bigint, description: The series on which it was scored.}
      - {name: n_points, data_type: bigint, description: Its scored points in all folds.}
      - {name: tags, data_type: varchar, description: "Its tags, as a JSON object."}

  - name: experiment_tags
    description: One row per experiment, tag and value.
    data_tests:
      - well_formed:
          name: experiment_tags_is_well_formed
          arguments:
            key: [experiment_name, tag_name, tag_value]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: tag_name, data_type: varchar, description: "A column of the `experiments` table."}
      - {name: tag_value, data_type: varchar, description: One of its values.}
