models:
  - name: observation_faults
    description: >-
      One row per interval of faulty observations, at the step at which they were supplied. Those of
      reserved times are not listed.
    data_tests:
      - well_formed:
          name: observation_faults_is_well_formed
          arguments:
            key: [time_series_id, start_time]
            accepted:
              fault:
                [sentinel, spike, stuck, false_zero, interpolated, dead_meter, sign_flip, bad_data]
    columns:
      - {name: time_series_id, data_type: varchar, description: The series.}
      - name: fault
        data_type: varchar
        description: >-
          `sentinel`, `spike`, `stuck`, `false_zero`, `interpolated`, `dead_meter`, `sign_flip`, or
          `bad_data` for an event of that type.
      - {name: start_time, data_type: timestamp, description: The time of its first observation.}
      - {name: end_time, data_type: timestamp, description: The time of its last observation.}
      - {name: n_observations, data_type: bigint, description: The number of its observations.}
      - name: is_excluded
        data_type: boolean
        description: They count as missing. False if `exclude_faulty_observations` kept them.
