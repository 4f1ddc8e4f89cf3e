models:
  - name: contrast_differences
    description: >-
      Paired differences on the points that both arms have. Negative is better. One row per
      contrast, pair of arms, period, scope, slice and metric.
    data_tests:
      - well_formed:
          name: contrast_differences_is_well_formed
          arguments:
            key: [
              contrast_name, role, arm_name, other_name, period, scope, series_group,
              time_series_id, slice, metric_name,
            ]
            nullable: [series_group, time_series_id]
            accepted:
              role: [reference, first_version, benchmark, constituent, leave_one_out_arm, nominal]
              scope: [group, series, targets, without_largest_difference, without_worst_series]
              status: [ok, one_month, not_fitted]
    columns:
      - {name: contrast_name, data_type: varchar, description: The contrast.}
      - name: role
        data_type: varchar
        description: >-
          What the other arm is. `reference` is the contrast itself; `nominal` holds the treatment's
          coverage against its level.
      - name: arm_name
        data_type: varchar
        description: The treatment, or the reference when it is held against a benchmark.
      - {name: other_name, data_type: varchar, description: The arm that it is compared with.}
      - name: period
        data_type: varchar
        description: >-
          `scored` or `replicate`. A final test adds `holdout` and `same_months`.
      - {name: scope, data_type: varchar, description: The series that are pooled.}
      - name: series_group
        data_type: varchar
        description: The group, or the group `_without_exceptions`. Null for `targets`.
      - name: time_series_id
        data_type: varchar
        description: The series, or the one that a leave-one-out scope leaves out.
      - name: slice
        data_type: varchar
        description: A lead band, or a population inside the headline band `days_1_10`.
      - {name: metric_name, data_type: varchar, description: The metric.}
      - name: arm_points
        data_type: double
        description: The arm's score in points. A coverage is a fraction.
      - name: arm_ci_low
        data_type: double
        description: The low end of that score's 95% interval. Only for the role `benchmark`.
      - {name: arm_ci_high, data_type: double, description: The high end of that interval.}
      - name: other_points
        data_type: double
        description: The other arm's score, or the nominal level.
      - name: other_ci_low
        data_type: double
        description: The low end of the benchmark's 95% interval.
      - {name: other_ci_high, data_type: double, description: The high end of that interval.}
      - {name: difference_points, data_type: double, description: The first less the second.}
      - {name: ci_low, data_type: double, description: "The low end of its 95% interval."}
      - {name: ci_high, data_type: double, description: "The high end of its 95% interval."}
      - name: upper_95
        data_type: double
        description: Its one-sided 95% upper bound, which judges harm.
      - name: lower_90
        data_type: double
        description: Its one-sided 90% lower bound, which judges shrinkage.
      - name: adoption_low
        data_type: double
        description: The low end of its interval at `adoption_level`.
      - {name: adoption_high, data_type: double, description: The high end of that interval.}
      - name: adoption_level
        data_type: double
        description: 1 - 0.01 / `n_arms`, where the row can show a gain.
      - {name: arm_mw, data_type: double, description: "The arm's score in MW."}
      - {name: other_mw, data_type: double, description: "The other arm's score in MW."}
      - name: difference_mw
        data_type: double
        description: That difference in MW.
      - name: is_coverage_flagged
        data_type: boolean
        description: The coverage's 95% interval excludes its nominal level.
      - {name: n_points, data_type: bigint, description: The points that both arms have.}
      - {name: is_thin, data_type: boolean, description: Under 100 points.}
      - {name: n_series, data_type: bigint, description: The series that those points belong to.}
      - {name: n_months, data_type: bigint, description: The origin months that it covers.}
      - name: first_month
        data_type: timestamp
        description: The first origin month that it covers.
      - {name: last_month, data_type: timestamp, description: The last origin month that it covers.}
      - {name: status, data_type: varchar, description: "`ok`, or why it has no interval."}
      - {name: caveat, data_type: varchar, description: "The label that its group's numbers carry."}

  - name: holdout_checks
    description: >-
      The holdout's sign and shrinkage checks. Empty except in `gridscore final-test --against`. One
      row per check, group and slice.
    data_tests:
      - well_formed:
          name: holdout_checks_is_well_formed
          arguments:
            key: [check_name, series_group, slice]
            accepted:
              result: [
                confirmed, not_confirmed, already_read, suspected_leakage, pause, continue,
                unchecked,
              ]
    columns:
      - {name: treatment, data_type: varchar, description: The arm under test.}
      - {name: reference, data_type: varchar, description: The arm that it would replace.}
      - {name: check_name, data_type: varchar, description: "`sign` or `shrinkage`."}
      - {name: series_group, data_type: varchar, description: The group.}
      - name: slice
        data_type: varchar
        description: A lead band, or a population inside the headline band `days_1_10`.
      - name: measured
        data_type: double
        description: >-
          The holdout's gain in points, or for `shrinkage` its one-sided 90% upper bound.
      - name: bound
        data_type: double
        description: 0, or half the gain in the same calendar months of the scored period.
      - name: result
        data_type: varchar
        description: >-
          What the check found. A gain is `already_read`, and confirms nothing, if another forecast's
          final test has read one of its months.
      - name: n_points
        data_type: bigint
        description: The holdout's points that both arms have.
      - {name: n_months, data_type: bigint, description: The origin months that it covers.}
      - name: first_month
        data_type: timestamp
        description: The first origin month that it covers.
      - {name: last_month, data_type: timestamp, description: The last origin month that it covers.}
      - {name: caveat, data_type: varchar, description: "The label that its group's numbers carry."}
      - {name: advice, data_type: varchar, description: What follows from all the checks together.}
