models:
  - name: calibration_references
    description: >
      What a perfectly calibrated ensemble scores, in closed form and by seeded Monte Carlo. One row
      per metric, parameter, ensemble size and distribution. Judge an ensemble's PICP and exceedance
      rates against these, not against the nominal rates.
    data_tests:
      - well_formed:
          name: calibration_references_is_well_formed
          arguments:
            key: [metric_name, metric_param, n_members, distribution]
            accepted:
              metric_name: [picp, exceedance_rate, crps_ratio, spread_skill_ratio]
              distribution: [uniform, gaussian]
    columns:
      - name: metric_name
        data_type: varchar
        description: >
          `picp` or `exceedance_rate`, or a demonstration: `crps_ratio` (an estimator's mean over
          the true CRPS) or `spread_skill_ratio`.
      - name: metric_param
        data_type: varchar
        description: >
          The band or level, as in `forecast_metrics`. For a demonstration, the estimator: `fair` or
          `textbook`; `rms_fortin`, `rms` or `mean_of_deviations`.
      - name: n_members
        data_type: integer
        description: >
          The ensemble size. Rates cover 13, 51 and every size in the data, and demonstrations 2, 13
          and 51.
      - name: distribution
        data_type: varchar
        description: What the members and the observation are drawn from, `uniform` or `gaussian`.
      - name: analytic_value
        data_type: double
        description: The closed form. A rate's is exact for uniform draws and close for Gaussian.
        constraints: [{type: not_null}]
      - name: monte_carlo_value
        data_type: double
        description: The simulated value. It is the same in every build.
        constraints: [{type: not_null}]
      - name: standard_error
        data_type: double
        description: The standard error of `monte_carlo_value`.
        constraints: [{type: not_null}]
      - name: n_trials
        data_type: bigint
        description: The number of simulated observations behind the row.
