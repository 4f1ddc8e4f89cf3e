# These models read only other marts, and call only macros/findings. That lets a reader run them on
# results that lack them, such as those of an earlier release.
models:
  - name: leaderboard_findings
    description: Each row of `leaderboard` in words.
    columns:
      - &board {name: board, data_type: varchar, description: "A series type, or `all`."}
      - &fold {name: fold_id, data_type: varchar, description: "The fold, or `all` if pooled."}
      - &horizon {name: horizon_slice, data_type: varchar, description: "Lead times, or `all`."}
      - &population {name: population, data_type: varchar, description: "A population, or `all`."}
      - &experiment {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: unranked_reason, data_type: varchar, description: "Why it has no rank, as a clause."}
      - {name: error_finding, data_type: varchar, description: "Its score and skill by `rank_by`, as a clause."}
      - {name: tail_finding, data_type: varchar, description: Its tail verdict and the evidence.}

  - name: leaderboard_summaries
    description: >-
      The answer in plain sentences. One row per board, fold, horizon slice, population and ranked
      metric. The columns from `notes` on are of the row's own horizon slice.
    data_tests:
      - well_formed:
          name: leaderboard_summaries_is_well_formed
          arguments:
            key: [board, fold_id, horizon_slice, population, metric_name]
            accepted:
              significance: [better, inconclusive, worse, not_tested]
    columns:
      - *board
      - *fold
      - *horizon
      - *population
      - &metric
        name: metric_name
        data_type: varchar
        description: "`nmae`, `ncrps`, `ntwcrps` or `npinball`."
      - name: best_experiment
        data_type: varchar
        description: The winner in `source_horizon_slice`. Null if there is none.
      - &significance
        name: significance
        data_type: varchar
        description: >-
          The winner against the manual method: `better`, `inconclusive`, `worse` or `not_tested`.
          If the manual method wins, it is your best experiment against it. With no such pair, it
          is the winner against every rival.
      - name: outcome
        data_type: varchar
        description: As in `leaderboard_winners`, or `by_type` if the boards by type give the answer.
      - name: source_horizon_slice
        data_type: varchar
        description: >-
          `horizon_slice`, or the first decision window if different schedules leave `all` without
          a contest.
      - &headline {name: headline, data_type: varchar, description: The conclusion in a sentence.}
      - &detail {name: detail, data_type: varchar, description: The sentences that support it.}
      - {name: summary, data_type: varchar, description: "`headline`, then `detail`."}
      - &notes {name: notes, data_type: "varchar[]", description: Sentences on what limits the ranking.}
      - &points {name: n_points, data_type: bigint, description: The shared points.}
      - &series {name: n_series, data_type: bigint, description: "The series, with a capacity or not."}
      - &zero_capacity {name: n_zero_capacity_series, data_type: bigint, description: Those with no capacity.}
      - &ranked {name: n_ranked, data_type: bigint, description: The experiments that have a rank.}
      - &winner
        name: winner_name
        data_type: varchar
        description: >-
          The first that is not suspected of leakage. Of tied experiments, the first by CRPS and
          then by name.
      - {name: n_winners, data_type: bigint, description: The winner and those tied with it.}

  - name: leaderboard_winners
    description: The judgements behind each row of `leaderboard_summaries` that has ranks.
    columns:
      - *board
      - *fold
      - *horizon
      - *population
      - *metric
      - *ranked
      - *winner
      - {name: score, data_type: double, description: Its value of the metric.}
      - {name: skill, data_type: double, description: "Its gain on the manual method, if it is another."}
      - {name: has_overconfident_tails, data_type: boolean, description: "From its `tail_verdict`."}
      - {name: best_reliable_name, data_type: varchar, description: The first with reliable tails.}
      - {name: best_own_name, data_type: varchar, description: The first that is no baseline.}
      - {name: best_own_score, data_type: double, description: Its value of the metric.}
      - {name: best_own_skill, data_type: double, description: Its gain on the manual method.}
      - name: skill_ci_low
        data_type: double
        description: The lower end of the 95% interval of the gain that `significance` tests.
      - {name: skill_ci_high, data_type: double, description: Its upper end.}
      - name: tied_names
        data_type: "varchar[]"
        description: The rivals that share the winner's rank. These lists are null if empty.
      - {name: inconclusive_names, data_type: "varchar[]", description: Those that cannot be told from it.}
      - name: multiple_comparisons_names
        data_type: "varchar[]"
        description: Those that it beats as a pair, but that stay in the confidence set.
      - name: suspected_names
        data_type: "varchar[]"
        description: The suspects of leakage that rank as high as it, or higher.
      - name: outcome
        data_type: varchar
        description: >-
          `clear` if it beats every rival. Otherwise `inconclusive`, `tied`, `too_few_points`,
          `not_tested` or `no_winner`.
      - *significance

  - name: leaderboard_scopes
    description: What a ranking covers. One row per board, fold, horizon slice and population.
    columns:
      - *board
      - *fold
      - *horizon
      - *population
      - {name: window_number, data_type: integer, description: As in `leaderboard`.}
      - {name: window_description, data_type: varchar, description: As in `leaderboard`.}
      - {name: is_diagnostic, data_type: boolean, description: As in `leaderboard`.}
      - *points
      - *series
      - *zero_capacity
      - {name: n_own_ranked, data_type: bigint, description: The ranked experiments besides baselines.}
      - name: origin_mismatch_names
        data_type: "varchar[]"
        description: "Your experiments that have the status `origin_mismatch`."
      - {name: scope, data_type: varchar, description: Sentences on the period and what is left out.}
      - *notes

  - name: comparison_findings
    description: The conclusion from each row of `comparisons`.
    columns:
      - *experiment
      - {name: reference_name, data_type: varchar, description: The experiment compared with.}
      - *board
      - *horizon
      - *metric
      - name: outcome
        data_type: varchar
        description: >-
          `better` or `worse` if the 95% interval excludes zero. Otherwise `identical`,
          `inconclusive` or `too_few_blocks`.
      - {name: finding, data_type: varchar, description: The phrase that joins the two names.}
      - name: headline
        data_type: varchar
        description: >-
          The conclusion in a sentence, if the reference is a baseline or one of the ten best
          experiments. `gridscore compare` gives it for any pair.
      - *detail
      - name: caveat
        data_type: varchar
        description: Why the board's confidence set seems to disagree, if it does.

  - name: diagnosis_findings
    description: The advice for each row of `diagnoses`.
    columns:
      - *experiment
      - *board
      - *fold
      - *horizon
      - {name: advice, data_type: varchar, description: Whether inflation would repair the fault.}

  - name: verdict_findings
    description: Each row of `adoption_verdicts` in words.
    columns:
      - &contrast {name: contrast_name, data_type: varchar, description: The contrast.}
      - &caveats {name: caveats, data_type: varchar, description: Sentences that qualify the result.}
      - {name: series_finding, data_type: varchar, description: At how many series it wins.}

  - name: condition_findings
    description: The deciding checks of `adoption_conditions`. One row per contrast and condition.
    columns:
      - *contrast
      - {name: condition_number, data_type: integer, description: Its number in the protocol.}
      - {name: condition, data_type: varchar, description: Its name.}
      - {name: outcome, data_type: varchar, description: "`met`, `not_met` or `not_checked`."}
      - {name: has_overruled_breach, data_type: boolean, description: A failed check was overruled.}
      - {name: n_passed, data_type: bigint, description: The checks that passed.}
      - {name: n_checks, data_type: bigint, description: The checks that apply.}

  - name: cost_findings
    description: Each row of `cost_savings` in words.
    columns:
      - *experiment
      - *fold
      - {name: kind, data_type: varchar, description: "`flexibility` or `curtailment`."}
      - name: outcome
        data_type: varchar
        description: >-
          `better` or `worse` if the net saving's interval excludes 0, `unchanged` to the nearest £1,
          or `inconclusive`, as also for a suspected leak or with many peaks unpriced. Null with no
          net saving.
      - *headline
      - *detail
      - name: basis
        data_type: varchar
        description: The window, period, priced share and prices, to show beside any figure.
      - name: influence
        data_type: varchar
        description: The caveat on `influential_days` alone. Null with none.
      - *caveats

  - name: repair_findings
    description: The effect of each repair. One row per repaired experiment, fold and horizon slice.
    columns:
      - *experiment
      - {name: parent_name, data_type: varchar, description: The experiment that was repaired.}
      - *fold
      - *horizon
      - {name: crps_change, data_type: double, description: The relative change in mean CRPS.}
      - name: outcome
        data_type: varchar
        description: "`better` or `worse` if CRPS changes by 0.05% or more, else `unchanged`."
      - *headline
      - *detail

  - name: threshold_findings
    description: Each row of `threshold_scores` in words.
    columns:
      - *experiment
      - *board
      - *fold
      - *horizon
      - {name: threshold, data_type: varchar, description: The threshold.}
      - {name: time_series_id, data_type: varchar, description: "The series for `firm_rating`."}
      - *headline
      - *detail

  - name: monitoring_findings
    description: >-
      The latest windows of `monitoring` in words. One row per experiment, board and horizon slice.
    columns:
      - *experiment
      - *board
      - *horizon
      - name: outcome
        data_type: varchar
        description: "`silent` if a series had no scored point in the last 24 hours, else `reporting`."
      - *headline
      - *detail
