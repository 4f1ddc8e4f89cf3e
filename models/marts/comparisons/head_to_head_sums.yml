models:
  - name: head_to_head_sums
    description: >-
      Sums from which any two experiments, ranked or not, can be scored on the points that they
      share. One row per experiment, pattern, series and part of a breakdown, in the leaderboard
      folds. Two experiments' rows with the same other keys hold the same points. Points that are on
      no board are kept only if an unranked experiment has them.
    data_tests:
      - well_formed:
          name: head_to_head_sums_is_well_formed
          arguments:
            key: [experiment_name, pattern_id, time_series_id, breakdown, part]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: pattern_id
        data_type: varchar
        description: >-
          Names the points of one fold, series type and horizon slice that exactly the same
          experiments forecast.
      - {name: time_series_id, data_type: varchar, description: The series.}
      - name: breakdown
        data_type: varchar
        description: "Origin `month` or `week`, `lead_band` or `population`. Read one at a time."
      - name: part
        data_type: varchar
        description: The block's first day, the lead band or the population. Populations overlap.
      - {name: time_series_type, data_type: varchar, description: The series' board.}
      - {name: horizon_slice, data_type: varchar, description: The range of lead times.}
      - name: row_set_ids
        data_type: varchar[]
        description: The `row_set_id` of each pooled board that holds these points, if any does.
      - {name: sum_nmae, data_type: double, description: Summed absolute error over capacity.}
      - {name: n_nmae, data_type: bigint, description: The points in that sum.}
      - {name: sum_ncrps, data_type: double, description: Summed CRPS over capacity.}
      - {name: n_ncrps, data_type: bigint, description: The points in that sum.}
      - {name: sum_ntwcrps, data_type: double, description: Summed twCRPS over capacity.}
      - {name: n_ntwcrps, data_type: bigint, description: The points in that sum.}
      - {name: sum_npinball, data_type: double, description: Summed pinball loss over capacity.}
      - {name: n_npinball, data_type: bigint, description: The points in that sum.}
      - {name: n_points, data_type: bigint, description: "All the points, with a capacity or not."}
