models:
  - name: baseline_members
    description: >-
      One row per built-in baseline, fold and series: how many members it had, and how many points
      it could not forecast.
    data_tests:
      - well_formed:
          name: baseline_members_is_well_formed
          arguments:
            key: [experiment_name, fold_id, time_series_id]
    columns:
      - {name: experiment_name, data_type: varchar, description: The baseline.}
      - {name: fold_id, data_type: varchar, description: The fold.}
      - {name: time_series_id, data_type: varchar, description: The series.}
      - {name: n_points, data_type: bigint, description: The points that it forecast.}
      - name: n_dropped_points
        data_type: bigint
        description: The points for which it had no usable observation.
      - name: min_members
        data_type: integer
        description: The fewest members at a point. Null if it forecast none.
      - {name: mean_members, data_type: double, description: The mean over its points.}
      - {name: max_members, data_type: integer, description: The most members at a point.}
