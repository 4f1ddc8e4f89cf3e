models:
  - name: interval_simulations
    description: >-
      How the intervals and tests behave on simulated normal differences with a known truth. One row
      per quantity, kind of noise, number of blocks, level and method. It never changes.
    data_tests:
      - well_formed:
          name: interval_simulations_is_well_formed
          arguments:
            key: [quantity, noise, n_blocks, level, method]
    columns:
      - name: quantity
        data_type: varchar
        description: >-
          `coverage` of an interval; `false_rejection` by a test; `neutral_passes` and
          `harmful_passes`, against a tolerance of 2 standard errors.
      - name: noise
        data_type: varchar
        description: >-
          `independent_months`, `persistent_months` (correlation 0.3 from one to the next), or
          `overlapping_weeks` (daily runs to 14 days, whose errors belong to the valid day).
      - {name: n_blocks, data_type: bigint, description: The months or weeks in a trial.}
      - {name: level, data_type: double, description: The nominal confidence level.}
      - name: method
        data_type: varchar
        description: "`gridscore`, or for contrast `percentile`, `plain_t` or `known_error`."
      - {name: rate, data_type: double, description: The share of trials.}
      - {name: standard_error, data_type: double, description: The Monte Carlo error of the rate.}
      - {name: n_trials, data_type: bigint, description: The trials.}
