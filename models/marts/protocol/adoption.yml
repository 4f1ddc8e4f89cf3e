models:
  - name: adoption_conditions
    description: Every check behind a verdict. One row per contrast and check.
    data_tests:
      - well_formed:
          name: adoption_conditions_is_well_formed
          arguments:
            key: [contrast_name, check_number]
            accepted:
              result: [pass, fail, unchecked, not_applicable, overruled]
    columns:
      - {name: contrast_name, data_type: varchar, description: The contrast.}
      - {name: check_number, data_type: integer, description: Its index in the order of precedence.}
      - name: condition_number
        data_type: integer
        description: >-
          Which of the six conditions it serves. Null for a check of the contrast's standing.
      - {name: condition, data_type: varchar, description: "That condition's name, or `standing`."}
      - {name: check_name, data_type: varchar, description: The kind of check.}
      - {name: requirement, data_type: varchar, description: "What must hold, in words."}
      - {name: period, data_type: varchar, description: "The period that it reads, if one."}
      - {name: series_group, data_type: varchar, description: "The group that it reads, if one."}
      - {name: time_series_id, data_type: varchar, description: "The series that it reads, if one."}
      - name: other_name
        data_type: varchar
        description: The arm that it compares with, if that is not the reference.
      - {name: slice, data_type: varchar, description: "The slice that it reads, if one."}
      - {name: metric_name, data_type: varchar, description: "The metric that it reads, if one."}
      - name: measured
        data_type: double
        description: A difference or its bound in points, a count, or 1 and 0 for true and false.
      - name: comparison
        data_type: varchar
        description: How `measured` must compare with `bound`.
      - {name: bound, data_type: double, description: The limit.}
      - {name: result, data_type: varchar, description: What the check found.}
      - name: if_failed
        data_type: varchar
        description: The outcome that a failure gives. Null if the row is only reported.

  - name: adoption_verdicts
    description: The protocol's decision. One row per contrast.
    data_tests:
      - well_formed:
          name: adoption_verdicts_is_well_formed
          arguments:
            key: [contrast_name]
            accepted:
              outcome: [adopted, rejected, needs-human]
              path: [general, named_series, subgroup, ablation]
    columns:
      - {name: contrast_name, data_type: varchar, description: The contrast.}
      - {name: outcome, data_type: varchar, description: The decision.}
      - name: is_candidate
        data_type: boolean
        description: It met the gain condition and was not adopted.
      - {name: reason, data_type: varchar, description: The checks that decided it.}
      - {name: protocol_version, data_type: varchar, description: The version of the protocol.}
      - {name: treatment, data_type: varchar, description: The arm under test.}
      - {name: reference, data_type: varchar, description: The arm that it would replace.}
      - {name: tier, data_type: varchar, description: The kind of change.}
      - name: study_name
        data_type: varchar
        description: The study, of whose arms at most one is adopted.
      - {name: path, data_type: varchar, description: How its gain is judged.}
      - name: target_series
        data_type: varchar
        description: The series on which the gain is judged. Null for the signed-MW group.
      - {name: gain_slice, data_type: varchar, description: The slice on which the gain is judged.}
      - name: lead_band
        data_type: varchar
        description: >-
          `days_1_10`, or the bands that the shared points reach.
      - {name: n_arms, data_type: bigint, description: The pre-registered arms of its study.}
      - {name: adoption_level, data_type: double, description: "1 - 0.01 / `n_arms`."}
      - name: difference_points
        data_type: double
        description: Quantile CRPS, treatment less reference, where the gain is judged.
      - name: difference_mw
        data_type: double
        description: That difference in MW.
      - name: adoption_low
        data_type: double
        description: The low end of its interval at `adoption_level`.
      - {name: adoption_high, data_type: double, description: The high end of that interval.}
      - {name: ci_low, data_type: double, description: "The low end of its 95% interval."}
      - {name: ci_high, data_type: double, description: "The high end of its 95% interval."}
      - {name: minimum_gain_points, data_type: double, description: "The tier's minimum gain."}
      - {name: n_points, data_type: bigint, description: The points behind the difference.}
      - {name: n_months, data_type: bigint, description: The origin months that it covers.}
      - name: replicate_difference_points
        data_type: double
        description: The same difference in the replicate period.
      - name: n_replicate_months
        data_type: bigint
        description: The replicate's origin months, at most its folds' length. Under 12 is weak.
      - name: n_series_won
        data_type: bigint
        description: The series, outside the short-history group, where the treatment is better.
      - name: n_series_compared
        data_type: bigint
        description: The denominator of `n_series_won`.
      - name: n_series_not_fitted
        data_type: bigint
        description: The series where the arms share no scored point.
      - name: worst_series_id
        data_type: varchar
        description: The series with the largest difference.
      - name: is_winter_unconfirmed
        data_type: boolean
        description: The change acts in winter, and no holdout winter has confirmed it.
      - name: needs_serving_change
        data_type: boolean
        description: Porting it needs a change to the serving path.

  - name: adoption_log
    description: >-
      The versions that adoptions make, with their gains in the signed-MW headline. One row per
      adopted contrast.
    data_tests:
      - well_formed:
          name: adoption_log_is_well_formed
          arguments:
            key: [contrast_name]
    columns:
      - name: first_version
        data_type: varchar
        description: The arm at the start of its chain of adoptions.
      - name: version_number
        data_type: bigint
        description: The treatment's index in that chain. The first version is 1.
      - {name: contrast_name, data_type: varchar, description: The contrast.}
      - {name: treatment, data_type: varchar, description: The arm under test.}
      - {name: reference, data_type: varchar, description: The arm that it would replace.}
      - name: scored_gain_points
        data_type: double
        description: Its gain in the scored period. Selection makes this an upper bound.
      - name: replicate_gain_points
        data_type: double
        description: Its gain in the replicate period.
      - name: cumulative_scored_gain_points
        data_type: double
        description: The sum of the scored gains since the first version.
      - name: cumulative_replicate_gain_points
        data_type: double
        description: The sum of the replicate gains since the first version.
      - name: is_ablation_due
        data_type: boolean
        description: It is a fifth adoption, after which each component is retested.
      - {name: note, data_type: varchar, description: "`winter-unconfirmed`, or null."}
