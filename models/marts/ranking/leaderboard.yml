models:
  - name: leaderboard
    description: >-
      Experiments ranked on the points that they share. One row per board, fold, horizon slice,
      population and experiment. Each score is an unweighted mean over series.
    data_tests:
      - well_formed:
          name: leaderboard_is_well_formed
          arguments:
            key: [board, fold_id, horizon_slice, population, experiment_name]
            accepted:
              status: [ok, low_coverage, origin_mismatch, no_board_points, diagnostic, zero_capacity]
              tail_verdict: [reliable, overconfident, cautious, no_tails, too_few_points, not_judged]
    columns:
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - name: fold_id
        data_type: varchar
        description: The fold. `all` pools the leaderboard folds.
      - name: horizon_slice
        data_type: varchar
        description: A range of lead times, `all` of them, or the name of a decision window.
      - {name: population, data_type: varchar, description: "A named set of points, or `all`."}
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: is_baseline
        data_type: boolean
        description: It is a baseline, built in or supplied under a baseline's name.
      - {name: is_leakage_suspected, data_type: boolean, description: As in `experiments`.}
      - {name: status, data_type: varchar, description: "`ok`, or why it has no rank."}
      - name: coverage
        data_type: double
        description: >-
          The share that it has of the board's series, valid times and lead days or, in a decision
          window, of its points.
      - name: left_out_fraction
        data_type: double
        description: >-
          The share of its own points that the board does not score, over all populations. Null if
          it is not eligible for a rank, and for a built-in baseline unless only they are.
      - name: gap_fraction
        data_type: double
        description: >-
          Of the points that any experiment with a `left_out_fraction` forecast, the share that is
          left out for this one's gaps. Several experiments can have the same gap.
      - name: first_valid_time
        data_type: timestamp
        description: The end of the first period that the board scores, in any population.
      - {name: last_valid_time, data_type: timestamp, description: The end of the last.}
      - name: window_number
        data_type: integer
        description: The decision window's position in the setting, from 1. Null for a lead range.
      - {name: window_description, data_type: varchar, description: That window in words.}
      - name: is_origin_assumed
        data_type: boolean
        description: Its origins come from `assumed_lead_hours`, so it may have been issued later.
      - name: n_experiments
        data_type: bigint
        description: >-
          The user's experiments that competed. The more there are, the more selection biases the
          winner's score.
      - {name: n_series, data_type: bigint, description: The series in the normalised means.}
      - name: n_zero_capacity_series
        data_type: bigint
        description: >-
          The series that have shared points but no capacity, and so are not in those means.
      - name: n_points
        data_type: bigint
        description: The shared points. 0 if it is not eligible for a rank.
      - {name: row_set_id, data_type: varchar, description: A fingerprint of those points.}
      - name: is_diagnostic
        data_type: boolean
        description: The population is chosen by the outcome, so it must not rank.
      - {name: is_thin, data_type: boolean, description: Under 100 points.}
      - name: has_narrow_levels
        data_type: boolean
        description: Its quantiles do not reach p5 and p95, so its tail scores mean little.
      - {name: nmae, data_type: double, description: MAE of the median over capacity. The headline.}
      - {name: rank_nmae, data_type: bigint, description: 1 is best. Equal values share a rank.}
      - name: in_confidence_set_nmae
        data_type: boolean
        description: It could be the best by `nmae`, as it is in the 90% confidence set.
      - name: confidence_set_reason_nmae
        data_type: varchar
        description: >-
          `best`, alone or jointly; `inconclusive` against the best; `multiple_comparisons` if it is
          worse than the best as a pair, but stays in the set once every rival is allowed for; or
          `worse`, which is outside the set.
      - name: nmae_skill
        data_type: double
        description: 1 - `nmae` / that of `manual_heuristic`.
      - {name: nmae_skill_ci_low, data_type: double, description: Its 95% interval's lower end.}
      - {name: nmae_skill_ci_high, data_type: double, description: Its 95% interval's upper end.}
      - {name: ncrps, data_type: double, description: CRPS over capacity.}
      - {name: rank_crps, data_type: bigint, description: "The rank by `ncrps`."}
      - name: in_confidence_set_crps
        data_type: boolean
        description: It could be the best by `ncrps`, as it is in the 90% confidence set.
      - name: confidence_set_reason_crps
        data_type: varchar
        description: As `confidence_set_reason_nmae`, by `ncrps`.
      - name: crps_skill
        data_type: double
        description: 1 - `ncrps` / that of `manual_heuristic`.
      - {name: crps_skill_ci_low, data_type: double, description: Its 95% interval's lower end.}
      - {name: crps_skill_ci_high, data_type: double, description: Its 95% interval's upper end.}
      - name: ntwcrps
        data_type: double
        description: twCRPS at `historical_p98`, over capacity.
      - {name: rank_twcrps, data_type: bigint, description: "The rank by `ntwcrps`."}
      - name: in_confidence_set_twcrps
        data_type: boolean
        description: It could be the best by `ntwcrps`, as it is in the 90% confidence set.
      - name: confidence_set_reason_twcrps
        data_type: varchar
        description: As `confidence_set_reason_nmae`, by `ntwcrps`.
      - name: twcrps_skill
        data_type: double
        description: 1 - `ntwcrps` / that of `manual_heuristic`.
      - {name: twcrps_skill_ci_low, data_type: double, description: Its 95% interval's lower end.}
      - {name: twcrps_skill_ci_high, data_type: double, description: Its 95% interval's upper end.}
      - name: npinball
        data_type: double
        description: >-
          Mean pinball loss at the 13 delivery levels, over capacity. A level beyond a forecast's
          own takes its outermost quantile.
      - {name: rank_pinball, data_type: bigint, description: "The rank by `npinball`."}
      - name: in_confidence_set_pinball
        data_type: boolean
        description: It could be the best by `npinball`, as it is in the 90% confidence set.
      - name: confidence_set_reason_pinball
        data_type: varchar
        description: As `confidence_set_reason_nmae`, by `npinball`.
      - name: pinball_skill
        data_type: double
        description: 1 - `npinball` / that of `manual_heuristic`.
      - {name: pinball_skill_ci_low, data_type: double, description: Its 95% interval's lower end.}
      - {name: pinball_skill_ci_high, data_type: double, description: Its 95% interval's upper end.}
      - name: crps_skill_vs_manual_heuristic_holiday_aligned
        data_type: double
        description: CRPS skill against that baseline.
      - name: crps_skill_vs_manual_heuristic_holiday_aligned_ci_low
        data_type: double
        description: Its 95% interval's lower end.
      - name: crps_skill_vs_manual_heuristic_holiday_aligned_ci_high
        data_type: double
        description: Its 95% interval's upper end.
      - name: crps_skill_vs_persistence
        data_type: double
        description: CRPS skill against that baseline.
      - name: crps_skill_vs_persistence_ci_low
        data_type: double
        description: Its 95% interval's lower end.
      - name: crps_skill_vs_persistence_ci_high
        data_type: double
        description: Its 95% interval's upper end.
      - name: crps_skill_vs_climatology
        data_type: double
        description: CRPS skill against that baseline.
      - name: crps_skill_vs_climatology_ci_low
        data_type: double
        description: Its 95% interval's lower end.
      - name: crps_skill_vs_climatology_ci_high
        data_type: double
        description: Its 95% interval's upper end.
      - name: crps_skill_vs_xgboost_quantile
        data_type: double
        description: CRPS skill against that baseline. Null unless `baselines` names it.
      - name: crps_skill_vs_xgboost_quantile_ci_low
        data_type: double
        description: Its 95% interval's lower end.
      - name: crps_skill_vs_xgboost_quantile_ci_high
        data_type: double
        description: Its 95% interval's upper end.
      - name: uncertainty_status
        data_type: varchar
        description: >-
          `ok`, or why it has no intervals and no confidence set: its `status`, `too_few_blocks`, or
          `not_computed` for a population within one fold or horizon slice. With
          `reference_often_zero`, only a skill interval is missing, because too few blocks hold
          most of the loss.
      - {name: mae, data_type: double, description: "MAE of the median, in the series' units."}
      - {name: crps, data_type: double, description: "CRPS by the experiment's `crps_estimator`."}
      - name: mean_pinball_loss
        data_type: double
        description: The mean over the 13 delivery levels.
      - {name: rmse, data_type: double, description: RMSE of the mean.}
      - {name: nrmse, data_type: double, description: RMSE over capacity.}
      - {name: mbe, data_type: double, description: Bias of the mean. Above 0 is too high.}
      - {name: nmbe, data_type: double, description: Bias over capacity.}
      - {name: mae_p95, data_type: double, description: MAE of the p95 operating point.}
      - {name: nmae_p95, data_type: double, description: That over capacity.}
      - {name: mbe_p95, data_type: double, description: Bias of the p95 operating point.}
      - {name: nmbe_p95, data_type: double, description: That over capacity.}
      - name: spread_skill_ratio
        data_type: double
        description: 1 is calibrated; under 1 is too narrow.
      - name: picp_p10_p90
        data_type: double
        description: The share of observations in the p10 to p90 band.
      - name: picp_p10_p90_reference
        data_type: double
        description: That share for a calibrated forecast of its size, with as many ties.
      - name: exceedance_rate_p95
        data_type: double
        description: The share of observations above its p95.
      - name: exceedance_rate_p95_reference
        data_type: double
        description: That share for a calibrated forecast of its size, with as many ties.
      - {name: brier, data_type: double, description: "Brier score at `historical_p98`."}
      - name: flexibility_saving_gbp
        data_type: double
        description: >-
          `cost_savings.net_saving_gbp` of a ranked experiment. Only for the board and population
          `all`, and the first decision window or the horizon slice `all`.
      - name: flexibility_unmet_fraction
        data_type: double
        description: The share of the need that it left unmet at the level fitted for equal risk.
      - {name: curtailment_saving_gbp, data_type: double, description: The same for curtailment.}
      - name: curtailment_unmet_fraction
        data_type: double
        description: The same for curtailment.
      - name: flexibility_same_risk_saving_gbp
        data_type: double
        description: The saving at the manual method's unmet fraction, with hindsight.
      - name: curtailment_same_risk_saving_gbp
        data_type: double
        description: The same for curtailment.
      - name: tail_verdict
        data_type: varchar
        description: >-
          `overconfident` if observations pass p95, or leave the p10 to p90 band, over 1.5 times as
          often as the reference; else `cautious` if the reference passes p95 over 1.5 times as
          often; else `reliable`. It needs a p95, 1,000 points and a population not chosen by the
          outcome.
