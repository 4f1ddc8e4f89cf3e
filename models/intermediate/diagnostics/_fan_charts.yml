models:
  - name: int_fan_values
    description: >-
      The sorted members or quantiles at the sampled points, from the producer of each experiment.

  - name: int_fan_experiments
    description: >-
      One row per sampled experiment. They are the manual heuristic and the best others in the
      latest fold with ranks.

  - name: int_fan_points
    description: >-
      One row per sampled series, week and valid time, with its origin and observation. All are
      scored points of the leader, so none is reserved.

  - name: int_fan_partitions
    description: The manifest of the sample. One row per experiment.
