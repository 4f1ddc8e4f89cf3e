# Generated from models/marts by scripts/generate_reference.py. Do not edit.
sources:
- name: gridscore
  description: The marts of OUT/gridscore.duckdb, attached under the alias `gridscore`.
  database: gridscore
  schema: main
  tables:
  - name: baseline_members
    description: 'One row per built-in baseline, fold and series: how many members it had, and how many points it could not forecast.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The baseline.}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: n_points, data_type: bigint, description: The points that it forecast.}
    - {name: n_dropped_points, data_type: bigint, description: The points for which it had no usable observation.}
    - {name: min_members, data_type: integer, description: The fewest members at a point. Null if it forecast none.}
    - {name: mean_members, data_type: double, description: The mean over its points.}
    - {name: max_members, data_type: integer, description: The most members at a point.}
  - name: leaderboard_breakdowns
    description: A board's scores on its shared points, over all horizons, grouped by lead band, by month and by series. One row per board, fold, group and rank-eligible experiment.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: The fold. `all` pools the leaderboard folds.}
    - {name: dimension, data_type: varchar, description: The dimension that the points are grouped by.}
    - {name: dimension_value, data_type: varchar, description: 'The lead band, the UTC month of the origin, or the series'' id.'}
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: nmae, data_type: double, description: 'MAE of the median over capacity, as a mean over series.'}
    - {name: ncrps, data_type: double, description: CRPS over capacity.}
    - {name: ntwcrps, data_type: double, description: 'twCRPS at `historical_p98`, over capacity.'}
    - {name: npinball, data_type: double, description: Mean pinball loss over capacity.}
    - {name: n_series, data_type: bigint, description: The series in the means.}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: nmae_skill, data_type: double, description: 1 - `nmae` / that of `manual_heuristic`.}
    - {name: crps_skill, data_type: double, description: 1 - `ncrps` / that of `manual_heuristic`.}
    - {name: twcrps_skill, data_type: double, description: 1 - `ntwcrps` / that of `manual_heuristic`.}
    - {name: pinball_skill, data_type: double, description: 1 - `npinball` / that of `manual_heuristic`.}
    - {name: is_thin, data_type: boolean, description: Under 100 points.}
  - name: level_scores
    description: Pinball loss by level and coverage by band, on each experiment's own points, as unweighted means over a board's series. One row per board, fold, experiment, metric and parameter.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: The fold. `all` pools the leaderboard folds.}
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: metric_name, data_type: varchar, description: The metric.}
    - {name: metric_param, data_type: varchar, description: The level or band.}
    - {name: level, data_type: double, description: 'The quantile''s level, or the band''s nominal coverage.'}
    - {name: metric_value, data_type: double, description: 'In the series'' units, unless it is a ratio or a rate.'}
    - {name: reference_value, data_type: double, description: The coverage of a calibrated forecast of its size. Null for pinball loss.}
    - {name: n_series, data_type: bigint, description: The series in the mean.}
  - name: calibration_references
    description: What a perfectly calibrated ensemble scores, in closed form and by seeded Monte Carlo. One row per metric, parameter, ensemble size and distribution. Judge an ensemble's PICP and exceedance rates against these, not against the nominal rates.
    columns:
    - {name: metric_name, data_type: varchar, description: '`picp` or `exceedance_rate`, or a demonstration: `crps_ratio` (an estimator''s mean over the true CRPS) or `spread_skill_ratio`.'}
    - {name: metric_param, data_type: varchar, description: 'The band or level, as in `forecast_metrics`. For a demonstration, the estimator: `fair` or `textbook`; `rms_fortin`, `rms` or `mean_of_deviations`.'}
    - {name: n_members, data_type: integer, description: 'The ensemble size. Rates cover 13, 51 and every size in the data, and demonstrations 2, 13 and 51.'}
    - {name: distribution, data_type: varchar, description: 'What the members and the observation are drawn from, `uniform` or `gaussian`.'}
    - {name: analytic_value, data_type: double, description: The closed form. A rate's is exact for uniform draws and close for Gaussian.}
    - {name: monte_carlo_value, data_type: double, description: The simulated value. It is the same in every build.}
    - {name: standard_error, data_type: double, description: The standard error of `monte_carlo_value`.}
    - {name: n_trials, data_type: bigint, description: The number of simulated observations behind the row.}
  - name: comparisons
    description: Every ordered pair of ranked experiments, on the board's points in the pooled leaderboard folds. One row per pair, board, horizon slice and metric.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: reference_name, data_type: varchar, description: The experiment it is compared with.}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: metric_name, data_type: varchar, description: '`nmae`, `ncrps`, `ntwcrps` or `npinball`.'}
    - {name: status, data_type: varchar, description: '`ok`, or `too_few_blocks`: under 4 blocks give no interval and no p-value.'}
    - {name: difference, data_type: double, description: Its leaderboard value less the reference's. Below 0 is better.}
    - {name: ci_low, data_type: double, description: The lower end of the 95% interval.}
    - {name: ci_high, data_type: double, description: The upper end of the 95% interval.}
    - {name: p_value, data_type: double, description: Of the two-sided Diebold-Mariano test. It is under 0.05 exactly if the interval excludes zero.}
    - {name: p_value_holm, data_type: double, description: 'Holm-adjusted over the unordered pairs of this board, horizon slice and metric.'}
    - {name: n_series_won, data_type: bigint, description: The series on which it is better.}
    - {name: n_series_lost, data_type: bigint, description: The series on which it is worse.}
    - {name: n_series, data_type: bigint, description: 'The series compared, ties included.'}
    - {name: share_of_series_won, data_type: double, description: '`n_series_won` / `n_series`.'}
    - {name: n_points, data_type: bigint, description: The board's shared points.}
    - {name: n_months, data_type: bigint, description: The UTC months in which they have origins.}
    - {name: block_unit, data_type: varchar, description: 'The tests'' blocks: `month` or `week`.'}
    - {name: n_blocks, data_type: bigint, description: How many of those there are.}
    - {name: row_set_id, data_type: varchar, description: The board's fingerprint of its points.}
  - name: head_to_head_sums
    description: Sums from which any two experiments, ranked or not, can be scored on the points that they share. One row per experiment, pattern, series and part of a breakdown, in the leaderboard folds. Two experiments' rows with the same other keys hold the same points. Points that are on no board are kept only if an unranked experiment has them.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: pattern_id, data_type: varchar, description: 'Names the points of one fold, series type and horizon slice that exactly the same experiments forecast.'}
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: breakdown, data_type: varchar, description: 'Origin `month` or `week`, `lead_band` or `population`. Read one at a time.'}
    - {name: part, data_type: varchar, description: 'The block''s first day, the lead band or the population. Populations overlap.'}
    - {name: time_series_type, data_type: varchar, description: The series' board.}
    - {name: horizon_slice, data_type: varchar, description: The range of lead times.}
    - {name: row_set_ids, data_type: 'varchar[]', description: 'The `row_set_id` of each pooled board that holds these points, if any does.'}
    - {name: sum_nmae, data_type: double, description: Summed absolute error over capacity.}
    - {name: n_nmae, data_type: bigint, description: The points in that sum.}
    - {name: sum_ncrps, data_type: double, description: Summed CRPS over capacity.}
    - {name: n_ncrps, data_type: bigint, description: The points in that sum.}
    - {name: sum_ntwcrps, data_type: double, description: Summed twCRPS over capacity.}
    - {name: n_ntwcrps, data_type: bigint, description: The points in that sum.}
    - {name: sum_npinball, data_type: double, description: Summed pinball loss over capacity.}
    - {name: n_npinball, data_type: bigint, description: The points in that sum.}
    - {name: n_points, data_type: bigint, description: 'All the points, with a capacity or not.'}
  - name: influential_days
    description: The boards whose winner changes without the five days that add most to its lead. One row per such board, horizon slice and metric. It covers the fold and population `all`, at all lead times and in the first decision window.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: '`all`, or the first window''s name.'}
    - {name: metric_name, data_type: varchar, description: A ranked metric.}
    - {name: days, data_type: varchar, description: 'Those five local days, or fewer, separated by commas.'}
    - {name: winner_name, data_type: varchar, description: The first on all days that is not suspected of leakage.}
    - {name: winner_score, data_type: double, description: Its score on the other days.}
    - {name: other_days_winner_name, data_type: varchar, description: 'The best on the other days, of the winner and its two nearest rivals.'}
    - {name: other_days_winner_score, data_type: double, description: Its score on those days.}
  - name: interval_simulations
    description: How the intervals and tests behave on simulated normal differences with a known truth. One row per quantity, kind of noise, number of blocks, level and method. It never changes.
    columns:
    - {name: quantity, data_type: varchar, description: '`coverage` of an interval; `false_rejection` by a test; `neutral_passes` and `harmful_passes`, against a tolerance of 2 standard errors.'}
    - {name: noise, data_type: varchar, description: '`independent_months`, `persistent_months` (correlation 0.3 from one to the next), or `overlapping_weeks` (daily runs to 14 days, whose errors belong to the valid day).'}
    - {name: n_blocks, data_type: bigint, description: The months or weeks in a trial.}
    - {name: level, data_type: double, description: The nominal confidence level.}
    - {name: method, data_type: varchar, description: '`gridscore`, or for contrast `percentile`, `plain_t` or `known_error`.'}
    - {name: rate, data_type: double, description: The share of trials.}
    - {name: standard_error, data_type: double, description: The Monte Carlo error of the rate.}
    - {name: n_trials, data_type: bigint, description: The trials.}
  - name: data_issues
    description: One row per kind of row that was skipped or corrected, per table and experiment.
    columns:
    - {name: issue, data_type: varchar, description: What was skipped or corrected.}
    - {name: table_name, data_type: varchar, description: 'The input table, if any.'}
    - {name: experiment_name, data_type: varchar, description: 'The experiment, for forecasts.'}
    - {name: n_rows, data_type: bigint, description: The number of affected rows.}
    - {name: example, data_type: varchar, description: One of them.}
  - name: data_issue_details
    description: The counts of `data_issues` by file and series, without those of the built-in baselines.
    columns:
    - {name: issue, data_type: varchar, description: What was skipped or corrected.}
    - {name: table_name, data_type: varchar, description: 'The input table, if any.'}
    - {name: experiment_name, data_type: varchar, description: 'The experiment, for forecasts.'}
    - {name: file, data_type: varchar, description: 'The input file, if known. Where several hold an experiment''s series, the first by name.'}
    - {name: time_series_id, data_type: varchar, description: 'The series, if known.'}
    - {name: n_rows, data_type: bigint, description: The number of affected rows.}
    - {name: example, data_type: varchar, description: One of them.}
  - name: build_info
    description: One row, on the build that made these marts.
    columns:
    - {name: build_id, data_type: varchar, description: 'Each Parquet copy carries it too, as the metadata key `gridscore_build_id`.'}
    - {name: built_at, data_type: timestamp, description: When it ran.}
    - {name: product_version, data_type: varchar, description: The version of gridscore.}
    - {name: format_version, data_type: integer, description: The version of the marts' format.}
    - {name: duckdb_version, data_type: varchar, description: The version of DuckDB.}
    - {name: epoch_id, data_type: varchar, description: 'A fingerprint of the folds, capacities and observations. Scores compare only within an epoch.'}
    - {name: is_simulated, data_type: boolean, description: The data is simulated.}
    - {name: data_credit, data_type: varchar, description: The credit line of the data.}
    - {name: settings, data_type: varchar, description: 'Every setting, as a JSON object.'}
    - {name: inputs, data_type: varchar, description: 'Each input file and its fingerprint, as a JSON list.'}
    - {name: legacy_epoch_id, data_type: varchar, description: 'The `epoch_id` that release 0.2.0 gave this epoch, to migrate its MLflow runs.'}
  - name: experiments
    description: One row per experiment, baselines included.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: power_fcst_model_name, data_type: varchar, description: 'Its model''s name, or else its own.'}
    - {name: representation, data_type: varchar, description: The form of its forecasts.}
    - {name: is_baseline, data_type: boolean, description: 'It is a baseline, built in or supplied under a baseline''s name.'}
    - {name: is_built_in, data_type: boolean, description: gridscore made its forecasts.}
    - {name: is_origin_assumed, data_type: boolean, description: Some of its origins come from `assumed_lead_hours`.}
    - {name: origin_caveat, data_type: varchar, description: What that means for its scores.}
    - {name: parent_name, data_type: varchar, description: The experiment that a calibrated variant repairs.}
    - {name: has_placed_members, data_type: boolean, description: 'Its members are not random draws, by its tag or by the gaps between them.'}
    - {name: is_leakage_suspected, data_type: boolean, description: 'It seems to use observations from after its origins, and `leakage_allowlist` does not name it.'}
    - {name: leakage_evidence, data_type: varchar, description: 'Why, in sentences.'}
    - {name: crps_estimator, data_type: varchar, description: 'The CRPS that boards use for it. `mixed` is fair, but plain at points with under 5 members.'}
    - {name: min_members, data_type: integer, description: The fewest members at a point. Null for quantiles.}
    - {name: max_members, data_type: integer, description: The most members at a point.}
    - {name: mean_members, data_type: double, description: The mean over its points.}
    - {name: n_series, data_type: bigint, description: The series on which it was scored.}
    - {name: n_points, data_type: bigint, description: Its scored points in all folds.}
    - {name: tags, data_type: varchar, description: 'Its tags, as a JSON object.'}
  - name: experiment_tags
    description: One row per experiment, tag and value.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: tag_name, data_type: varchar, description: A column of the `experiments` table.}
    - {name: tag_value, data_type: varchar, description: One of its values.}
  - name: forecast_metrics
    description: Every metric on each experiment's own points. One row per experiment, fold, series, horizon slice, metric and parameter. Rank with `leaderboard`, which uses shared points.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: power_fcst_model_name, data_type: varchar, description: 'Its model''s name, or else its own.'}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: time_series_type, data_type: varchar, description: 'The series'' type, or `unspecified`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: metric_name, data_type: varchar, description: The metric.}
    - {name: metric_param, data_type: varchar, description: 'Its level, band or threshold, or `all`.'}
    - {name: metric_value, data_type: double, description: 'In the series'' units, unless it is a ratio or a rate.'}
    - {name: status, data_type: varchar, description: '`ok`, or why the value is null. `narrow_levels` also flags the tail scores of quantiles that do not reach p5 and p95.'}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: evaluation_scope, data_type: varchar, description: The fold's role; `production_monitoring` for `live`; `ad_hoc` in a final test.}
  - name: observation_faults
    description: One row per interval of faulty observations, at the step at which they were supplied. Those of reserved times are not listed.
    columns:
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: fault, data_type: varchar, description: '`sentinel`, `spike`, `stuck`, `false_zero`, `interpolated`, `dead_meter`, `sign_flip`, or `bad_data` for an event of that type.'}
    - {name: start_time, data_type: timestamp, description: The time of its first observation.}
    - {name: end_time, data_type: timestamp, description: The time of its last observation.}
    - {name: n_observations, data_type: bigint, description: The number of its observations.}
    - {name: is_excluded, data_type: boolean, description: They count as missing. False if `exclude_faulty_observations` kept them.}
  - name: series
    description: What scores are measured against. One row per series with observations.
    columns:
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: time_series_name, data_type: varchar, description: 'Its name, or else its id.'}
    - {name: time_series_type, data_type: varchar, description: 'The series'' type, or `unspecified`.'}
    - {name: units, data_type: varchar, description: 'As given, or else MW.'}
    - {name: effective_capacity_mw, data_type: double, description: 'P99 of the absolute power over the history, or the latest supplied value.'}
    - {name: is_capacity_supplied, data_type: boolean, description: The `effective_capacity` table gave the capacity.}
    - {name: constraint_direction, data_type: varchar, description: The side on which the limit lies.}
    - {name: historical_p90, data_type: double, description: 10% of the history lies beyond it.}
    - {name: historical_p98, data_type: double, description: 2% of the history lies beyond it.}
    - {name: historical_p99, data_type: double, description: 1% of the history lies beyond it.}
    - {name: firm_rating_mw, data_type: double, description: As given. No rank uses it.}
    - {name: step_minutes, data_type: double, description: The length of one period.}
    - {name: first_time, data_type: timestamp, description: Its first observation that is not reserved.}
    - {name: last_time, data_type: timestamp, description: Its last observation that is not reserved.}
    - {name: n_readings, data_type: bigint, description: The observations in its history.}
    - {name: status, data_type: varchar, description: '`ok`, or why it has no normalised scores.'}
  - name: folds
    description: One row per fold, whether declared or implied by the data.
    columns:
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: role, data_type: varchar, description: What its scores are for.}
    - {name: val_start, data_type: timestamp, description: The start of its scored window.}
    - {name: val_end, data_type: timestamp, description: 'The end of that window, inclusive.'}
    - {name: train_start, data_type: timestamp, description: 'The start of its training window, if it has one.'}
    - {name: train_end, data_type: timestamp, description: 'The end of its training window. If null, all that its first origin could see.'}
    - {name: is_declared, data_type: boolean, description: It is a row of the `folds` table.}
  - name: cost_savings_by_series
    description: The parts of `cost_savings`. One row per priced experiment, fold and series.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: kind, data_type: varchar, description: '`flexibility` or `curtailment`. The two are never added.'}
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: total_cost_gbp, data_type: double, description: 'The cost at the procurement level, with unmet need priced.'}
    - {name: manual_total_cost_gbp, data_type: double, description: That of `manual_heuristic`.}
    - {name: net_saving_gbp, data_type: double, description: The series' part of the net saving. Null if the total is.}
    - {name: needed_mwh, data_type: double, description: The energy by which observations passed the limit.}
    - {name: unmet_mwh, data_type: double, description: The part of it that was not procured at that level.}
    - {name: limit_mw, data_type: double, description: '`historical_p99`, in the series'' own sign.'}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: tau, data_type: double, description: 'The level fitted for equal risk, in the constraint direction.'}
    - {name: status, data_type: varchar, description: That of the total.}
    - {name: cost_gbp, data_type: double, description: 'What procuring at `tau` costs, with no price on unmet need.'}
    - {name: procured_mwh, data_type: double, description: The energy procured at `tau`.}
    - {name: unmet_fraction, data_type: double, description: The share of the need that is unmet at `tau`. Null with no need.}
    - {name: manual_cost_gbp, data_type: double, description: The cost of `manual_heuristic` at its p95.}
    - {name: manual_unmet_fraction, data_type: double, description: Its unmet fraction there.}
    - {name: perfect_cost_gbp, data_type: double, description: The cost of a perfect forecast that buys 95% of the need.}
  - name: cost_risk_curves
    description: Cost against risk on the scored points. One row per ranked experiment, fold, kind and level from 0.01 to 0.99. A level chosen from it is in-sample.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: kind, data_type: varchar, description: '`flexibility` or `curtailment`. The two are never added.'}
    - {name: tau, data_type: double, description: 'The level that it procures at, in the constraint direction.'}
    - {name: is_priced, data_type: boolean, description: This is `cost_savings.tau`.}
    - {name: cost_gbp, data_type: double, description: What procuring at `tau` costs on the shared points.}
    - {name: unmet_fraction, data_type: double, description: The share of the needed energy not procured. Null with no need.}
    - {name: procured_mwh, data_type: double, description: The energy procured.}
    - {name: needed_mwh, data_type: double, description: The energy by which observations passed the limit.}
    - {name: n_series, data_type: bigint, description: The series behind the value.}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
  - name: avoidable_curtailment
    description: The demand protocol's avoidable curtailment cost, for the group `signed_mw`. One row per priced experiment, period, and series or group.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: period, data_type: varchar, description: '`scored` or `replicate`.'}
    - {name: time_series_id, data_type: varchar, description: 'The series, or null for the group''s total.'}
    - {name: avoidable_cost_gbp, data_type: double, description: 'The cost of curtailing to its p95, less that of a perfect forecast.'}
    - {name: unmet_fraction, data_type: double, description: The share of the need that it did not foresee.}
    - {name: perfect_cost_gbp, data_type: double, description: The cost of curtailing exactly what was needed.}
    - {name: limit_mw, data_type: double, description: 'Half the series'' maximum before the scored period, in its own sign.'}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: status, data_type: varchar, description: '`ok`, or `short_history` with under 12 months of earlier observations.'}
  - name: cost_savings
    description: What acting on each experiment would cost, on the shared points of the first decision window. One row per experiment, fold and kind. The columns from `tau` on are the second view, at equal risk, which only ranked experiments have. The figures rank forecasts, and are no budget.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: kind, data_type: varchar, description: '`flexibility` or `curtailment`. The two are never added.'}
    - {name: total_cost_gbp, data_type: double, description: 'What procuring at `procurement_level` costs, plus the price of the unmet need. Null if it forecasts no priced point.'}
    - {name: net_saving_gbp, data_type: double, description: '`manual_total_cost_gbp` less `total_cost_gbp`. Null with no need or no manual method.'}
    - {name: net_saving_ci_low, data_type: double, description: The low end of its 95% interval. Null if under four weeks have a cost.}
    - {name: net_saving_ci_high, data_type: double, description: The high end.}
    - {name: saving_status, data_type: varchar, description: '`ok`, `no_need`, `no_reference`, or the status of an unranked experiment.'}
    - {name: manual_total_cost_gbp, data_type: double, description: The total cost of `manual_heuristic`.}
    - {name: perfect_total_cost_gbp, data_type: double, description: The total cost of procuring exactly the need.}
    - {name: share_of_perfect_saving, data_type: double, description: 'The net saving over that of a perfect forecast, if that is above 0.'}
    - {name: influential_days, data_type: varchar, description: 'The five local days, or fewer, that add most to the net saving or loss, if they make over half of it. Separated by commas.'}
    - {name: net_saving_other_days_gbp, data_type: double, description: The net saving without those days.}
    - {name: peak_need_days, data_type: varchar, description: 'The five local days with the most need, if they hold over half of it and at least 10 days have any. Separated by commas.'}
    - {name: peak_need_fraction, data_type: double, description: Their share of the priced need.}
    - {name: net_saving_without_peak_days_gbp, data_type: double, description: The net saving without them.}
    - {name: optimal_level, data_type: double, description: 'The level that is optimal for the prices, in the constraint direction.'}
    - {name: procurement_level, data_type: double, description: 'The nearest level that the forecast gives, or the lowest such if they vary. It is 0.5 for a point forecast.'}
    - {name: needed_mwh, data_type: double, description: The energy by which observations passed the limit.}
    - {name: unmet_mwh, data_type: double, description: The part of it that was not procured at that level.}
    - {name: procurement_price_gbp_per_mwh, data_type: double, description: 'The price of availability, or of curtailment.'}
    - {name: utilisation_price_gbp_per_mwh, data_type: double, description: The further price of procured energy that is used.}
    - {name: unmet_price_gbp_per_mwh, data_type: double, description: The price of unmet need.}
    - {name: window_description, data_type: varchar, description: The first decision window in words.}
    - {name: first_day, data_type: date, description: The first local day that is priced.}
    - {name: last_day, data_type: date, description: The last.}
    - {name: priced_fraction, data_type: double, description: 'The share of the fold''s observations that are priced, over its eligible series of this kind.'}
    - {name: priced_need_fraction, data_type: double, description: The share of those observations' need that is priced.}
    - {name: forecast_fraction, data_type: double, description: The share of the priced points that it forecast. It procures nothing at the others.}
    - {name: n_series, data_type: bigint, description: The series behind the value.}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: tau, data_type: double, description: 'The level fitted for equal risk, in the constraint direction.'}
    - {name: tau_status, data_type: varchar, description: '`fitted`, `target_unreachable` (0.99), or `no_training_forecasts` or `manual_method` (0.95).'}
    - {name: status, data_type: varchar, description: '`target_unreachable` or `no_training_forecasts`, or else `saving_status`.'}
    - {name: cost_gbp, data_type: double, description: 'What procuring at `tau` costs, with no price on unmet need.'}
    - {name: procured_mwh, data_type: double, description: The energy procured at `tau`.}
    - {name: unmet_fraction, data_type: double, description: The share of the need that is unmet at `tau`. Null with no need.}
    - {name: manual_cost_gbp, data_type: double, description: The cost of `manual_heuristic` at its p95.}
    - {name: manual_unmet_fraction, data_type: double, description: Its unmet fraction there.}
    - {name: perfect_cost_gbp, data_type: double, description: The cost of a perfect forecast that buys 95% of the need.}
    - {name: same_risk_saving_gbp, data_type: double, description: 'The gap between the two cost-risk curves at the manual method''s unmet fraction. Both levels are chosen with hindsight. Null if there was no need, or no level of its own is that safe.'}
    - {name: training_unmet_fraction, data_type: double, description: The unmet fraction at `tau` on the training forecasts.}
    - {name: n_training_needs, data_type: bigint, description: The training observations beyond the limit that it forecast.}
  - name: rank_histograms
    description: 'Where observations fall among an ensemble''s members, with ties shared. One row per experiment, fold, board, horizon slice, ensemble size and rank. How to read it: flat is calibrated, a U is too narrow, a hump is too wide, and a pile at the right means that the forecast is too low.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` for the leaderboard folds pooled.'}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: n_members, data_type: integer, description: 'The ensemble''s size, m.'}
    - {name: rank, data_type: integer, description: From 1 (below every member) to m + 1 (above every member).}
    - {name: frequency, data_type: double, description: The share of observations at the rank. A histogram sums to 1.}
    - {name: expected_frequency, data_type: double, description: That share for a calibrated forecast.}
    - {name: n_points, data_type: bigint, description: The points in the whole histogram.}
  - name: quantile_reliability
    description: 'Reliability diagrams and worm plots. One row per experiment, fold, board, horizon slice and level that the forecast reaches. How to read it: `share_below` against `quantile_level` should stay inside its band around the diagonal. `worm` against `normal_quantile` magnifies the tails. Above its band the forecast is too low, a rising worm is too narrow, and a falling one too wide.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` for the leaderboard folds pooled.'}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: quantile_level, data_type: double, description: 'The level, which is the share expected below it.'}
    - {name: share_below, data_type: double, description: 'The share of observations below the level, allowing for ensemble size and ties.'}
    - {name: share_low, data_type: double, description: The low end of the 95% consistency interval of a calibrated forecast.}
    - {name: share_high, data_type: double, description: Its high end.}
    - {name: normal_quantile, data_type: double, description: The level's standard normal quantile.}
    - {name: worm, data_type: double, description: '`normal_quantile` less that of `share_below`. Null if the share is 0 or 1.'}
    - {name: worm_low, data_type: double, description: The interval's low end on that scale. Null where it is unbounded.}
    - {name: worm_high, data_type: double, description: Its high end. Null where it is unbounded.}
    - {name: n_points, data_type: bigint, description: 'The points, without those that tie with the whole forecast.'}
    - {name: n_weeks, data_type: bigint, description: The weeks that hold those points.}
    - {name: is_consistent, data_type: boolean, description: The share lies inside the interval.}
    - {name: status, data_type: varchar, description: '`ok`, or `too_few_weeks` for an interval.'}
  - name: diagnostic_curves
    description: 'Six charts of `y` against `x`. One row per experiment, fold, board, horizon slice, curve and x. How to read them: `pit_histogram` is flat if calibrated, like a rank histogram for any form. `error_histogram` is best narrow and centred on 0, and to the right the median is too high. `sharpness` is each band''s width, and lower is better only if calibrated. `murphy_diagram` is the median''s cost in a decision at each level of power, and lower is better. `fss_median` and `fss_probability` are 1 if perfect, and a steep rise means that peaks are forecast at slightly wrong times.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` for the leaderboard folds pooled.'}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: curve, data_type: varchar, description: The chart.}
    - {name: x, data_type: double, description: 'The middle of a PIT bin; the median less the observation, or a decision level, as a share of capacity; a band''s nominal coverage; or a window''s steps.'}
    - {name: y, data_type: double, description: The share of points; the mean elementary score; the mean width as a share of capacity; or the fractions skill score at `historical_p98`.}
    - {name: reference, data_type: double, description: The height of a flat PIT histogram. Null for other curves.}
    - {name: n_points, data_type: bigint, description: 'The points, or windows, behind the curve.'}
    - {name: status, data_type: varchar, description: '`ok`, or `no_events` if none was forecast or seen in any window.'}
  - name: diagnoses
    description: 'What is wrong with a forecast, in words. One row per experiment, fold, board and horizon slice. How to read it: a fault is named only if it is statistically significant and exceeds a minimum size, and the first has priority. Stacked, `dispersion`, `overprediction` and `underprediction` make the quantile score, and unequal last two show bias.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` for the leaderboard folds pooled.'}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: fault, data_type: varchar, description: 'The first fault. With none, `none` if the status is `ok`, and otherwise null.'}
    - {name: faults, data_type: varchar, description: 'Every fault found, separated by commas.'}
    - {name: diagnosis, data_type: varchar, description: The faults in words.}
    - {name: evidence, data_type: varchar, description: 'The figures behind them, in sentences.'}
    - {name: inflation_repairs, data_type: varchar, description: Whether widening could repair it. Null with no fault.}
    - {name: bias, data_type: double, description: 'How far the median is above the observations, in standard deviations of the error.'}
    - {name: bias_low, data_type: double, description: The low end of its 99.9% interval.}
    - {name: bias_high, data_type: double, description: The high end.}
    - {name: width_ratio, data_type: double, description: 'The forecast''s spread over what its errors call for. Null if it gives no range, or nearly all observations are on one side.'}
    - {name: width_ratio_low, data_type: double, description: The low end of its 99.9% interval.}
    - {name: width_ratio_high, data_type: double, description: The high end.}
    - {name: share_in_tails, data_type: double, description: The share of observations in the outer 4% of the forecast.}
    - {name: share_in_tails_low, data_type: double, description: The low end of its 99.9% interval.}
    - {name: share_in_tails_high, data_type: double, description: The high end.}
    - {name: tail_ratio, data_type: double, description: That share over what its bias and width explain.}
    - {name: tail_ratio_low, data_type: double, description: The low end of its 99.9% interval.}
    - {name: tail_ratio_high, data_type: double, description: The high end.}
    - {name: late_gain, data_type: double, description: The share of the median's error that goes if it is moved one step earlier.}
    - {name: late_gain_low, data_type: double, description: The low end of its 99.9% interval.}
    - {name: late_gain_high, data_type: double, description: The high end.}
    - {name: early_gain, data_type: double, description: 'The same, one step later.'}
    - {name: early_gain_low, data_type: double, description: The low end of its 99.9% interval.}
    - {name: early_gain_high, data_type: double, description: The high end.}
    - {name: quantile_score, data_type: double, description: The mean pinball loss as a share of capacity. Null unless levels reach p1 and p99.}
    - {name: dispersion, data_type: double, description: The part of it that is paid for the bands' width.}
    - {name: overprediction, data_type: double, description: The part for bands that lie above the observation.}
    - {name: underprediction, data_type: double, description: The part for bands that lie below it.}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: n_weeks, data_type: bigint, description: The weeks that hold an observation which does not tie with the whole forecast.}
    - {name: status, data_type: varchar, description: '`ok`, or why only leakage is tested.'}
  - name: threshold_scores
    description: 'How well an experiment warns of passing a threshold. One row per experiment, fold, board, horizon slice and threshold, and per series for a firm rating. How to read it: `brier` is `miscalibration` less `discrimination` plus `uncertainty`. Recalibrating can remove the first, and only better information raises the second. With no events, all of the score is false warning.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` for the leaderboard folds pooled.'}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: threshold, data_type: varchar, description: '`historical_p90`, `historical_p98`, `historical_p99` or `firm_rating`.'}
    - {name: time_series_id, data_type: varchar, description: 'The series for `firm_rating`, and otherwise null.'}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: n_events, data_type: bigint, description: The points whose observation is strictly beyond the threshold.}
    - {name: event_rate, data_type: double, description: Their share.}
    - {name: mean_probability, data_type: double, description: 'The mean forecast probability, which should be near `event_rate`.'}
    - {name: brier, data_type: double, description: 'The Brier score, with probabilities pooled within each whole percent.'}
    - {name: miscalibration, data_type: double, description: What isotonic recalibration would take off the score.}
    - {name: discrimination, data_type: double, description: What the recalibrated forecast gains on always giving `event_rate`.}
    - {name: uncertainty, data_type: double, description: The score of always giving `event_rate`.}
    - {name: roc_area, data_type: double, description: The chance that an event got a higher probability than a non-event.}
    - {name: has_narrow_levels, data_type: boolean, description: 'Some quantiles do not reach p5 and p95, so their tails are cut short.'}
    - {name: status, data_type: varchar, description: '`ok`, or why `roc_area` is null.'}
  - name: threshold_reliability
    description: 'Reliability diagrams by isotonic regression. One row per row of `threshold_scores` and step of the fit. How to read it: `event_rate` against `mean_probability` should follow the diagonal. Below it the experiment warns too much, and above it too little. A step of few points says little.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` for the leaderboard folds pooled.'}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: threshold, data_type: varchar, description: '`historical_p90`, `historical_p98`, `historical_p99` or `firm_rating`.'}
    - {name: time_series_id, data_type: varchar, description: 'The series for `firm_rating`, and otherwise null.'}
    - {name: step, data_type: integer, description: 'The step''s number, in order of rising probability.'}
    - {name: lowest_probability, data_type: double, description: The forecast probability at which the step starts.}
    - {name: highest_probability, data_type: double, description: That at which it ends.}
    - {name: mean_probability, data_type: double, description: Its mean forecast probability.}
    - {name: event_rate, data_type: double, description: 'The share of its points that were events, which is the fitted probability.'}
    - {name: n_points, data_type: bigint, description: Its points.}
    - {name: n_events, data_type: bigint, description: Its events.}
  - name: threshold_triggers
    description: 'What happens if one acts whenever the probability reaches a trigger. One row per row of `threshold_scores` and trigger. How to read it: `hit_rate` against `false_alarm_rate`, joined to (0, 0) and (1, 1), is the ROC curve, and is better towards the top left. `economic_value` against `trigger_probability` is the value curve. Above 0 the forecast pays for a user whose cost of acting is that share of the loss.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` for the leaderboard folds pooled.'}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: threshold, data_type: varchar, description: '`historical_p90`, `historical_p98`, `historical_p99` or `firm_rating`.'}
    - {name: time_series_id, data_type: varchar, description: 'The series for `firm_rating`, and otherwise null.'}
    - {name: trigger_probability, data_type: double, description: A warning is given at this probability or more.}
    - {name: n_hits, data_type: bigint, description: Events with a warning.}
    - {name: n_misses, data_type: bigint, description: Events with none.}
    - {name: n_false_alarms, data_type: bigint, description: Warnings with no event.}
    - {name: hit_rate, data_type: double, description: The share of events with a warning.}
    - {name: false_alarm_rate, data_type: double, description: The share of non-events with a warning.}
    - {name: precision, data_type: double, description: The share of warnings with an event.}
    - {name: sedi, data_type: double, description: 'The symmetric extremal dependence index, 0 for chance and 1 for perfect.'}
    - {name: economic_value, data_type: double, description: 'The share of a perfect forecast''s saving, at a cost-loss ratio equal to the trigger.'}
    - {name: status, data_type: varchar, description: '`ok`, or why some values are null. SEDI is undefined at an `extreme_rate` of 0 or 1.'}
  - name: fan_charts
    description: 'A bounded sample of forecasts beside their observations: two weeks of at most 12 series and 10 experiments, from the latest leaderboard fold. One row per experiment, series, week and valid time. A quantile is null where the experiment has no forecast or does not reach its level.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: week, data_type: varchar, description: '`peak` holds the most extreme scored observation in the constraint direction. `typical` has the median weekly peak. Weeks start on Monday, UTC.'}
    - {name: valid_time, data_type: timestamp, description: The end of the period.}
    - {name: origin, data_type: timestamp, description: 'The run, the same for every experiment. It is the leader''s latest at a lead of 6 hours or more, or else its earliest.'}
    - {name: observed, data_type: double, description: The observation.}
    - {name: p5, data_type: double, description: The forecast's 5% quantile.}
    - {name: p10, data_type: double, description: The forecast's 10% quantile.}
    - {name: p20, data_type: double, description: The forecast's 20% quantile.}
    - {name: p50, data_type: double, description: The forecast's 50% quantile.}
    - {name: p80, data_type: double, description: The forecast's 80% quantile.}
    - {name: p90, data_type: double, description: The forecast's 90% quantile.}
    - {name: p95, data_type: double, description: The forecast's 95% quantile.}
  - name: leaderboard_findings
    description: Each row of `leaderboard` in words.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` if pooled.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: population, data_type: varchar, description: 'A population, or `all`.'}
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: unranked_reason, data_type: varchar, description: 'Why it has no rank, as a clause.'}
    - {name: error_finding, data_type: varchar, description: 'Its score and skill by `rank_by`, as a clause.'}
    - {name: tail_finding, data_type: varchar, description: Its tail verdict and the evidence.}
  - name: leaderboard_summaries
    description: The answer in plain sentences. One row per board, fold, horizon slice, population and ranked metric. The columns from `notes` on are of the row's own horizon slice.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` if pooled.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: population, data_type: varchar, description: 'A population, or `all`.'}
    - {name: metric_name, data_type: varchar, description: '`nmae`, `ncrps`, `ntwcrps` or `npinball`.'}
    - {name: best_experiment, data_type: varchar, description: The winner in `source_horizon_slice`. Null if there is none.}
    - {name: significance, data_type: varchar, description: 'The winner against the manual method: `better`, `inconclusive`, `worse` or `not_tested`. If the manual method wins, it is your best experiment against it. With no such pair, it is the winner against every rival.'}
    - {name: outcome, data_type: varchar, description: 'As in `leaderboard_winners`, or `by_type` if the boards by type give the answer.'}
    - {name: source_horizon_slice, data_type: varchar, description: '`horizon_slice`, or the first decision window if different schedules leave `all` without a contest.'}
    - {name: headline, data_type: varchar, description: The conclusion in a sentence.}
    - {name: detail, data_type: varchar, description: The sentences that support it.}
    - {name: summary, data_type: varchar, description: '`headline`, then `detail`.'}
    - {name: notes, data_type: 'varchar[]', description: Sentences on what limits the ranking.}
    - {name: n_points, data_type: bigint, description: The shared points.}
    - {name: n_series, data_type: bigint, description: 'The series, with a capacity or not.'}
    - {name: n_zero_capacity_series, data_type: bigint, description: Those with no capacity.}
    - {name: n_ranked, data_type: bigint, description: The experiments that have a rank.}
    - {name: winner_name, data_type: varchar, description: 'The first that is not suspected of leakage. Of tied experiments, the first by CRPS and then by name.'}
    - {name: n_winners, data_type: bigint, description: The winner and those tied with it.}
  - name: leaderboard_winners
    description: The judgements behind each row of `leaderboard_summaries` that has ranks.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` if pooled.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: population, data_type: varchar, description: 'A population, or `all`.'}
    - {name: metric_name, data_type: varchar, description: '`nmae`, `ncrps`, `ntwcrps` or `npinball`.'}
    - {name: n_ranked, data_type: bigint, description: The experiments that have a rank.}
    - {name: winner_name, data_type: varchar, description: 'The first that is not suspected of leakage. Of tied experiments, the first by CRPS and then by name.'}
    - {name: score, data_type: double, description: Its value of the metric.}
    - {name: skill, data_type: double, description: 'Its gain on the manual method, if it is another.'}
    - {name: has_overconfident_tails, data_type: boolean, description: From its `tail_verdict`.}
    - {name: best_reliable_name, data_type: varchar, description: The first with reliable tails.}
    - {name: best_own_name, data_type: varchar, description: The first that is no baseline.}
    - {name: best_own_score, data_type: double, description: Its value of the metric.}
    - {name: best_own_skill, data_type: double, description: Its gain on the manual method.}
    - {name: skill_ci_low, data_type: double, description: The lower end of the 95% interval of the gain that `significance` tests.}
    - {name: skill_ci_high, data_type: double, description: Its upper end.}
    - {name: tied_names, data_type: 'varchar[]', description: The rivals that share the winner's rank. These lists are null if empty.}
    - {name: inconclusive_names, data_type: 'varchar[]', description: Those that cannot be told from it.}
    - {name: multiple_comparisons_names, data_type: 'varchar[]', description: 'Those that it beats as a pair, but that stay in the confidence set.'}
    - {name: suspected_names, data_type: 'varchar[]', description: 'The suspects of leakage that rank as high as it, or higher.'}
    - {name: outcome, data_type: varchar, description: '`clear` if it beats every rival. Otherwise `inconclusive`, `tied`, `too_few_points`, `not_tested` or `no_winner`.'}
    - {name: significance, data_type: varchar, description: 'The winner against the manual method: `better`, `inconclusive`, `worse` or `not_tested`. If the manual method wins, it is your best experiment against it. With no such pair, it is the winner against every rival.'}
  - name: leaderboard_scopes
    description: What a ranking covers. One row per board, fold, horizon slice and population.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` if pooled.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: population, data_type: varchar, description: 'A population, or `all`.'}
    - {name: window_number, data_type: integer, description: As in `leaderboard`.}
    - {name: window_description, data_type: varchar, description: As in `leaderboard`.}
    - {name: is_diagnostic, data_type: boolean, description: As in `leaderboard`.}
    - {name: n_points, data_type: bigint, description: The shared points.}
    - {name: n_series, data_type: bigint, description: 'The series, with a capacity or not.'}
    - {name: n_zero_capacity_series, data_type: bigint, description: Those with no capacity.}
    - {name: n_own_ranked, data_type: bigint, description: The ranked experiments besides baselines.}
    - {name: origin_mismatch_names, data_type: 'varchar[]', description: Your experiments that have the status `origin_mismatch`.}
    - {name: scope, data_type: varchar, description: Sentences on the period and what is left out.}
    - {name: notes, data_type: 'varchar[]', description: Sentences on what limits the ranking.}
  - name: comparison_findings
    description: The conclusion from each row of `comparisons`.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: reference_name, data_type: varchar, description: The experiment compared with.}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: metric_name, data_type: varchar, description: '`nmae`, `ncrps`, `ntwcrps` or `npinball`.'}
    - {name: outcome, data_type: varchar, description: '`better` or `worse` if the 95% interval excludes zero. Otherwise `identical`, `inconclusive` or `too_few_blocks`.'}
    - {name: finding, data_type: varchar, description: The phrase that joins the two names.}
    - {name: headline, data_type: varchar, description: 'The conclusion in a sentence, if the reference is a baseline or one of the ten best experiments. `gridscore compare` gives it for any pair.'}
    - {name: detail, data_type: varchar, description: The sentences that support it.}
    - {name: caveat, data_type: varchar, description: 'Why the board''s confidence set seems to disagree, if it does.'}
  - name: diagnosis_findings
    description: The advice for each row of `diagnoses`.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` if pooled.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: advice, data_type: varchar, description: Whether inflation would repair the fault.}
  - name: verdict_findings
    description: Each row of `adoption_verdicts` in words.
    columns:
    - {name: contrast_name, data_type: varchar, description: The contrast.}
    - {name: caveats, data_type: varchar, description: Sentences that qualify the result.}
    - {name: series_finding, data_type: varchar, description: At how many series it wins.}
  - name: condition_findings
    description: The deciding checks of `adoption_conditions`. One row per contrast and condition.
    columns:
    - {name: contrast_name, data_type: varchar, description: The contrast.}
    - {name: condition_number, data_type: integer, description: Its number in the protocol.}
    - {name: condition, data_type: varchar, description: Its name.}
    - {name: outcome, data_type: varchar, description: '`met`, `not_met` or `not_checked`.'}
    - {name: has_overruled_breach, data_type: boolean, description: A failed check was overruled.}
    - {name: n_passed, data_type: bigint, description: The checks that passed.}
    - {name: n_checks, data_type: bigint, description: The checks that apply.}
  - name: cost_findings
    description: Each row of `cost_savings` in words.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` if pooled.'}
    - {name: kind, data_type: varchar, description: '`flexibility` or `curtailment`.'}
    - {name: outcome, data_type: varchar, description: '`better` or `worse` if the net saving''s interval excludes 0, `unchanged` to the nearest £1, or `inconclusive`, as also for a suspected leak or with many peaks unpriced. Null with no net saving.'}
    - {name: headline, data_type: varchar, description: The conclusion in a sentence.}
    - {name: detail, data_type: varchar, description: The sentences that support it.}
    - {name: basis, data_type: varchar, description: 'The window, period, priced share and prices, to show beside any figure.'}
    - {name: influence, data_type: varchar, description: The caveat on `influential_days` alone. Null with none.}
    - {name: caveats, data_type: varchar, description: Sentences that qualify the result.}
  - name: repair_findings
    description: The effect of each repair. One row per repaired experiment, fold and horizon slice.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: parent_name, data_type: varchar, description: The experiment that was repaired.}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` if pooled.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: crps_change, data_type: double, description: The relative change in mean CRPS.}
    - {name: outcome, data_type: varchar, description: '`better` or `worse` if CRPS changes by 0.05% or more, else `unchanged`.'}
    - {name: headline, data_type: varchar, description: The conclusion in a sentence.}
    - {name: detail, data_type: varchar, description: The sentences that support it.}
  - name: threshold_findings
    description: Each row of `threshold_scores` in words.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: 'The fold, or `all` if pooled.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: threshold, data_type: varchar, description: The threshold.}
    - {name: time_series_id, data_type: varchar, description: The series for `firm_rating`.}
    - {name: headline, data_type: varchar, description: The conclusion in a sentence.}
    - {name: detail, data_type: varchar, description: The sentences that support it.}
  - name: monitoring_findings
    description: The latest windows of `monitoring` in words. One row per experiment, board and horizon slice.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'Lead times, or `all`.'}
    - {name: outcome, data_type: varchar, description: '`silent` if a series had no scored point in the last 24 hours, else `reporting`.'}
    - {name: headline, data_type: varchar, description: The conclusion in a sentence.}
    - {name: detail, data_type: varchar, description: The sentences that support it.}
  - name: mlflow_metrics
    description: 'What `gridscore mlflow` logs: unweighted means of `forecast_metrics` over eligible series, so on each experiment''s own points. One row per experiment, fold and key.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: 'The fold. `all` is the parent run, the mean of the leaderboard folds.'}
    - {name: metric_key, data_type: varchar, description: The name of the metric in MLflow.}
    - {name: metric_value, data_type: double, description: The mean.}
    - {name: n_folds, data_type: bigint, description: 'The folds in the mean, which are those that have this key.'}
    - {name: board, data_type: varchar, description: 'The series type in the key, or `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: metric_name, data_type: varchar, description: The metric.}
    - {name: metric_param, data_type: varchar, description: 'Its level, band or threshold, or `all`.'}
    - {name: evaluation_scope, data_type: varchar, description: The fold's role.}
  - name: monitoring
    description: 'The fold `live` over trailing windows, on each experiment''s own points. One row per experiment, board, horizon slice, window and time, and per series at the latest time. Scores are unweighted means over series, and are never ranked. How to read it: plot a score against `as_of`. The 7-day line shows drift, and a jump in the 24-hour line or in `n_silent_series` shows an incident.'
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: time_series_id, data_type: varchar, description: 'The series, or null for the board''s mean.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: trailing_window, data_type: varchar, description: '`24h` or `7d`. It holds the valid times after its start, up to and at `as_of`.'}
    - {name: as_of, data_type: timestamp, description: 'The window''s end, which is the latest time or a UTC midnight before it.'}
    - {name: is_latest, data_type: boolean, description: 'The window ends at `monitoring_as_of`. By default that is the latest observation or, if later, the latest live origin less the publication lag.'}
    - {name: n_points, data_type: bigint, description: The points in the window.}
    - {name: n_series, data_type: bigint, description: The series that have any.}
    - {name: n_silent_series, data_type: bigint, description: 'The series that the experiment has forecast live, but with no point here.'}
    - {name: nmae, data_type: double, description: MAE of the median over capacity. The headline.}
    - {name: ncrps, data_type: double, description: CRPS over capacity.}
    - {name: ntwcrps, data_type: double, description: 'twCRPS at `historical_p98`, over capacity.'}
    - {name: mae, data_type: double, description: 'MAE of the median, in the series'' units.'}
    - {name: crps, data_type: double, description: CRPS by the experiment's `crps_estimator`.}
    - {name: mean_pinball_loss, data_type: double, description: The mean over the 13 delivery levels.}
    - {name: npinball, data_type: double, description: Mean pinball loss over capacity.}
    - {name: rmse, data_type: double, description: RMSE of the mean.}
    - {name: nrmse, data_type: double, description: RMSE over capacity.}
    - {name: mbe, data_type: double, description: Bias of the mean. Above 0 is too high.}
    - {name: nmbe, data_type: double, description: Bias over capacity.}
    - {name: mae_p95, data_type: double, description: MAE of the p95 operating point.}
    - {name: nmae_p95, data_type: double, description: That over capacity.}
    - {name: mbe_p95, data_type: double, description: Bias of the p95 operating point.}
    - {name: nmbe_p95, data_type: double, description: That over capacity.}
    - {name: spread_skill_ratio, data_type: double, description: 1 is calibrated; under 1 is too narrow.}
    - {name: picp_p10_p90, data_type: double, description: The share of observations in the p10 to p90 band.}
    - {name: picp_p10_p90_reference, data_type: double, description: That share for a calibrated forecast of its size.}
    - {name: exceedance_rate_p95, data_type: double, description: The share of observations above its p95.}
    - {name: exceedance_rate_p95_reference, data_type: double, description: That share for a calibrated forecast of its size.}
    - {name: brier, data_type: double, description: Brier score at `historical_p98`.}
    - {name: status, data_type: varchar, description: '`ok`, or why `nmae` is null.'}
    - {name: evaluation_scope, data_type: varchar, description: Always `production_monitoring`.}
  - name: adoption_conditions
    description: Every check behind a verdict. One row per contrast and check.
    columns:
    - {name: contrast_name, data_type: varchar, description: The contrast.}
    - {name: check_number, data_type: integer, description: Its index in the order of precedence.}
    - {name: condition_number, data_type: integer, description: Which of the six conditions it serves. Null for a check of the contrast's standing.}
    - {name: condition, data_type: varchar, description: 'That condition''s name, or `standing`.'}
    - {name: check_name, data_type: varchar, description: The kind of check.}
    - {name: requirement, data_type: varchar, description: 'What must hold, in words.'}
    - {name: period, data_type: varchar, description: 'The period that it reads, if one.'}
    - {name: series_group, data_type: varchar, description: 'The group that it reads, if one.'}
    - {name: time_series_id, data_type: varchar, description: 'The series that it reads, if one.'}
    - {name: other_name, data_type: varchar, description: 'The arm that it compares with, if that is not the reference.'}
    - {name: slice, data_type: varchar, description: 'The slice that it reads, if one.'}
    - {name: metric_name, data_type: varchar, description: 'The metric that it reads, if one.'}
    - {name: measured, data_type: double, description: 'A difference or its bound in points, a count, or 1 and 0 for true and false.'}
    - {name: comparison, data_type: varchar, description: How `measured` must compare with `bound`.}
    - {name: bound, data_type: double, description: The limit.}
    - {name: result, data_type: varchar, description: What the check found.}
    - {name: if_failed, data_type: varchar, description: The outcome that a failure gives. Null if the row is only reported.}
  - name: adoption_verdicts
    description: The protocol's decision. One row per contrast.
    columns:
    - {name: contrast_name, data_type: varchar, description: The contrast.}
    - {name: outcome, data_type: varchar, description: The decision.}
    - {name: is_candidate, data_type: boolean, description: It met the gain condition and was not adopted.}
    - {name: reason, data_type: varchar, description: The checks that decided it.}
    - {name: protocol_version, data_type: varchar, description: The version of the protocol.}
    - {name: treatment, data_type: varchar, description: The arm under test.}
    - {name: reference, data_type: varchar, description: The arm that it would replace.}
    - {name: tier, data_type: varchar, description: The kind of change.}
    - {name: study_name, data_type: varchar, description: 'The study, of whose arms at most one is adopted.'}
    - {name: path, data_type: varchar, description: How its gain is judged.}
    - {name: target_series, data_type: varchar, description: The series on which the gain is judged. Null for the signed-MW group.}
    - {name: gain_slice, data_type: varchar, description: The slice on which the gain is judged.}
    - {name: lead_band, data_type: varchar, description: '`days_1_10`, or the bands that the shared points reach.'}
    - {name: n_arms, data_type: bigint, description: The pre-registered arms of its study.}
    - {name: adoption_level, data_type: double, description: 1 - 0.01 / `n_arms`.}
    - {name: difference_points, data_type: double, description: 'Quantile CRPS, treatment less reference, where the gain is judged.'}
    - {name: difference_mw, data_type: double, description: That difference in MW.}
    - {name: adoption_low, data_type: double, description: The low end of its interval at `adoption_level`.}
    - {name: adoption_high, data_type: double, description: The high end of that interval.}
    - {name: ci_low, data_type: double, description: The low end of its 95% interval.}
    - {name: ci_high, data_type: double, description: The high end of its 95% interval.}
    - {name: minimum_gain_points, data_type: double, description: The tier's minimum gain.}
    - {name: n_points, data_type: bigint, description: The points behind the difference.}
    - {name: n_months, data_type: bigint, description: The origin months that it covers.}
    - {name: replicate_difference_points, data_type: double, description: The same difference in the replicate period.}
    - {name: n_replicate_months, data_type: bigint, description: 'The replicate''s origin months, at most its folds'' length. Under 12 is weak.'}
    - {name: n_series_won, data_type: bigint, description: 'The series, outside the short-history group, where the treatment is better.'}
    - {name: n_series_compared, data_type: bigint, description: The denominator of `n_series_won`.}
    - {name: n_series_not_fitted, data_type: bigint, description: The series where the arms share no scored point.}
    - {name: worst_series_id, data_type: varchar, description: The series with the largest difference.}
    - {name: is_winter_unconfirmed, data_type: boolean, description: 'The change acts in winter, and no holdout winter has confirmed it.'}
    - {name: needs_serving_change, data_type: boolean, description: Porting it needs a change to the serving path.}
  - name: adoption_log
    description: The versions that adoptions make, with their gains in the signed-MW headline. One row per adopted contrast.
    columns:
    - {name: first_version, data_type: varchar, description: The arm at the start of its chain of adoptions.}
    - {name: version_number, data_type: bigint, description: The treatment's index in that chain. The first version is 1.}
    - {name: contrast_name, data_type: varchar, description: The contrast.}
    - {name: treatment, data_type: varchar, description: The arm under test.}
    - {name: reference, data_type: varchar, description: The arm that it would replace.}
    - {name: scored_gain_points, data_type: double, description: Its gain in the scored period. Selection makes this an upper bound.}
    - {name: replicate_gain_points, data_type: double, description: Its gain in the replicate period.}
    - {name: cumulative_scored_gain_points, data_type: double, description: The sum of the scored gains since the first version.}
    - {name: cumulative_replicate_gain_points, data_type: double, description: The sum of the replicate gains since the first version.}
    - {name: is_ablation_due, data_type: boolean, description: 'It is a fifth adoption, after which each component is retested.'}
    - {name: note, data_type: varchar, description: '`winter-unconfirmed`, or null.'}
  - name: contrast_differences
    description: Paired differences on the points that both arms have. Negative is better. One row per contrast, pair of arms, period, scope, slice and metric.
    columns:
    - {name: contrast_name, data_type: varchar, description: The contrast.}
    - {name: role, data_type: varchar, description: What the other arm is. `reference` is the contrast itself; `nominal` holds the treatment's coverage against its level.}
    - {name: arm_name, data_type: varchar, description: 'The treatment, or the reference when it is held against a benchmark.'}
    - {name: other_name, data_type: varchar, description: The arm that it is compared with.}
    - {name: period, data_type: varchar, description: '`scored` or `replicate`. A final test adds `holdout` and `same_months`.'}
    - {name: scope, data_type: varchar, description: The series that are pooled.}
    - {name: series_group, data_type: varchar, description: 'The group, or the group `_without_exceptions`. Null for `targets`.'}
    - {name: time_series_id, data_type: varchar, description: 'The series, or the one that a leave-one-out scope leaves out.'}
    - {name: slice, data_type: varchar, description: 'A lead band, or a population inside the headline band `days_1_10`.'}
    - {name: metric_name, data_type: varchar, description: The metric.}
    - {name: arm_points, data_type: double, description: The arm's score in points. A coverage is a fraction.}
    - {name: arm_ci_low, data_type: double, description: The low end of that score's 95% interval. Only for the role `benchmark`.}
    - {name: arm_ci_high, data_type: double, description: The high end of that interval.}
    - {name: other_points, data_type: double, description: 'The other arm''s score, or the nominal level.'}
    - {name: other_ci_low, data_type: double, description: The low end of the benchmark's 95% interval.}
    - {name: other_ci_high, data_type: double, description: The high end of that interval.}
    - {name: difference_points, data_type: double, description: The first less the second.}
    - {name: ci_low, data_type: double, description: The low end of its 95% interval.}
    - {name: ci_high, data_type: double, description: The high end of its 95% interval.}
    - {name: upper_95, data_type: double, description: 'Its one-sided 95% upper bound, which judges harm.'}
    - {name: lower_90, data_type: double, description: 'Its one-sided 90% lower bound, which judges shrinkage.'}
    - {name: adoption_low, data_type: double, description: The low end of its interval at `adoption_level`.}
    - {name: adoption_high, data_type: double, description: The high end of that interval.}
    - {name: adoption_level, data_type: double, description: '1 - 0.01 / `n_arms`, where the row can show a gain.'}
    - {name: arm_mw, data_type: double, description: The arm's score in MW.}
    - {name: other_mw, data_type: double, description: The other arm's score in MW.}
    - {name: difference_mw, data_type: double, description: That difference in MW.}
    - {name: is_coverage_flagged, data_type: boolean, description: The coverage's 95% interval excludes its nominal level.}
    - {name: n_points, data_type: bigint, description: The points that both arms have.}
    - {name: is_thin, data_type: boolean, description: Under 100 points.}
    - {name: n_series, data_type: bigint, description: The series that those points belong to.}
    - {name: n_months, data_type: bigint, description: The origin months that it covers.}
    - {name: first_month, data_type: timestamp, description: The first origin month that it covers.}
    - {name: last_month, data_type: timestamp, description: The last origin month that it covers.}
    - {name: status, data_type: varchar, description: '`ok`, or why it has no interval.'}
    - {name: caveat, data_type: varchar, description: The label that its group's numbers carry.}
  - name: holdout_checks
    description: The holdout's sign and shrinkage checks. Empty except in `gridscore final-test --against`. One row per check, group and slice.
    columns:
    - {name: treatment, data_type: varchar, description: The arm under test.}
    - {name: reference, data_type: varchar, description: The arm that it would replace.}
    - {name: check_name, data_type: varchar, description: '`sign` or `shrinkage`.'}
    - {name: series_group, data_type: varchar, description: The group.}
    - {name: slice, data_type: varchar, description: 'A lead band, or a population inside the headline band `days_1_10`.'}
    - {name: measured, data_type: double, description: 'The holdout''s gain in points, or for `shrinkage` its one-sided 90% upper bound.'}
    - {name: bound, data_type: double, description: '0, or half the gain in the same calendar months of the scored period.'}
    - {name: result, data_type: varchar, description: 'What the check found. A gain is `already_read`, and confirms nothing, if another forecast''s final test has read one of its months.'}
    - {name: n_points, data_type: bigint, description: The holdout's points that both arms have.}
    - {name: n_months, data_type: bigint, description: The origin months that it covers.}
    - {name: first_month, data_type: timestamp, description: The first origin month that it covers.}
    - {name: last_month, data_type: timestamp, description: The last origin month that it covers.}
    - {name: caveat, data_type: varchar, description: The label that its group's numbers carry.}
    - {name: advice, data_type: varchar, description: What follows from all the checks together.}
  - name: fold_plan
    description: The protocol's monthly folds. One row per fold, series in a group and origin month.
    columns:
    - {name: period, data_type: varchar, description: '`scored` is the leaderboard folds, `replicate` the replicate folds.'}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: series_group, data_type: varchar, description: The series' group.}
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: origin_month, data_type: timestamp, description: The start of the UTC month whose runs are scored together.}
    - {name: training_cut, data_type: timestamp, description: 'A model for this month may train only on observations before this time: the month''s start less the publication lag.'}
    - {name: is_scored, data_type: boolean, description: The series has 12 months of observations before this month.}
    - {name: status, data_type: varchar, description: '`ok`, or `cold_start` for a month that is scored only in the slice of that name.'}
  - name: protocol_scores
    description: The protocol's metrics on each experiment's own points. One row per experiment, period, series or group, slice and metric. A group pools its points.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: period, data_type: varchar, description: '`scored` is the leaderboard folds, `replicate` the replicate folds.'}
    - {name: series_group, data_type: varchar, description: 'The group, or the group `_without_exceptions`.'}
    - {name: time_series_id, data_type: varchar, description: 'The series, or null for the group.'}
    - {name: slice, data_type: varchar, description: 'A lead band, or a population inside the headline band `days_1_10`.'}
    - {name: metric_name, data_type: varchar, description: The metric.}
    - {name: value_points, data_type: double, description: 'In points, 1% of effective capacity. A coverage is a fraction.'}
    - {name: value_mw, data_type: double, description: In MW. A coverage is the same fraction.}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: is_thin, data_type: boolean, description: Under 100 points.}
    - {name: status, data_type: varchar, description: '`ok`, or why the value is null.'}
    - {name: n_series, data_type: bigint, description: The series with points in the slice.}
    - {name: n_not_fitted, data_type: bigint, description: The series for which the experiment has no forecast in the period.}
    - {name: first_month, data_type: timestamp, description: The first origin month that it covers.}
    - {name: last_month, data_type: timestamp, description: The last origin month that it covers.}
    - {name: n_months, data_type: bigint, description: The origin months that it covers.}
    - {name: caveat, data_type: varchar, description: The label that its group's numbers carry.}
    - {name: protocol_version, data_type: varchar, description: The version of the protocol.}
  - name: completeness
    description: What each experiment lacks of the points that any experiment has. One row per experiment, fold, and series, month or horizon slice.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: dimension, data_type: varchar, description: The dimension that the points are grouped by.}
    - {name: dimension_value, data_type: varchar, description: 'The series, month or slice.'}
    - {name: n_points, data_type: bigint, description: The points that it has.}
    - {name: n_expected, data_type: bigint, description: The points that any experiment has.}
    - {name: n_missing, data_type: bigint, description: The points that it lacks.}
    - {name: share_present, data_type: double, description: The share that it has.}
  - name: tag_performance
    description: The mean board scores of the ranked experiments that carry a tag's value. One row per board, fold, horizon slice, tag and value.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: The fold. `all` pools the leaderboard folds.}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: tag_name, data_type: varchar, description: A column of the `experiments` table.}
    - {name: tag_value, data_type: varchar, description: One of its values.}
    - {name: n_experiments, data_type: bigint, description: The experiments in the means.}
    - {name: nmae, data_type: double, description: Their mean `nmae`.}
    - {name: ncrps, data_type: double, description: Their mean `ncrps`.}
    - {name: ntwcrps, data_type: double, description: Their mean `ntwcrps`.}
    - {name: npinball, data_type: double, description: Their mean `npinball`.}
    - {name: crps_skill, data_type: double, description: Their mean `crps_skill`.}
    - {name: best_experiment_name, data_type: varchar, description: The best of them by NMAE.}
  - name: series_eligibility
    description: Which series are on each fold's boards. One row per fold and series.
    columns:
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: is_eligible, data_type: boolean, description: It counts on the boards.}
    - {name: status, data_type: varchar, description: '`ok`, or why it does not.'}
  - name: populations
    description: One row per population, with whether the data directory has its input.
    columns:
    - {name: population, data_type: varchar, description: Its name.}
    - {name: is_diagnostic, data_type: boolean, description: It is chosen by the outcome.}
    - {name: is_available, data_type: boolean, description: Some series has its input.}
    - {name: required_input, data_type: varchar, description: The input that it needs.}
    - {name: description, data_type: varchar, description: Its rule.}
  - name: leaderboard
    description: Experiments ranked on the points that they share. One row per board, fold, horizon slice, population and experiment. Each score is an unweighted mean over series.
    columns:
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: fold_id, data_type: varchar, description: The fold. `all` pools the leaderboard folds.}
    - {name: horizon_slice, data_type: varchar, description: 'A range of lead times, `all` of them, or the name of a decision window.'}
    - {name: population, data_type: varchar, description: 'A named set of points, or `all`.'}
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: is_baseline, data_type: boolean, description: 'It is a baseline, built in or supplied under a baseline''s name.'}
    - {name: is_leakage_suspected, data_type: boolean, description: As in `experiments`.}
    - {name: status, data_type: varchar, description: '`ok`, or why it has no rank.'}
    - {name: coverage, data_type: double, description: 'The share that it has of the board''s series, valid times and lead days or, in a decision window, of its points.'}
    - {name: left_out_fraction, data_type: double, description: 'The share of its own points that the board does not score, over all populations. Null if it is not eligible for a rank, and for a built-in baseline unless only they are.'}
    - {name: gap_fraction, data_type: double, description: 'Of the points that any experiment with a `left_out_fraction` forecast, the share that is left out for this one''s gaps. Several experiments can have the same gap.'}
    - {name: first_valid_time, data_type: timestamp, description: 'The end of the first period that the board scores, in any population.'}
    - {name: last_valid_time, data_type: timestamp, description: The end of the last.}
    - {name: window_number, data_type: integer, description: 'The decision window''s position in the setting, from 1. Null for a lead range.'}
    - {name: window_description, data_type: varchar, description: That window in words.}
    - {name: is_origin_assumed, data_type: boolean, description: 'Its origins come from `assumed_lead_hours`, so it may have been issued later.'}
    - {name: n_experiments, data_type: bigint, description: 'The user''s experiments that competed. The more there are, the more selection biases the winner''s score.'}
    - {name: n_series, data_type: bigint, description: The series in the normalised means.}
    - {name: n_zero_capacity_series, data_type: bigint, description: 'The series that have shared points but no capacity, and so are not in those means.'}
    - {name: n_points, data_type: bigint, description: The shared points. 0 if it is not eligible for a rank.}
    - {name: row_set_id, data_type: varchar, description: A fingerprint of those points.}
    - {name: is_diagnostic, data_type: boolean, description: 'The population is chosen by the outcome, so it must not rank.'}
    - {name: is_thin, data_type: boolean, description: Under 100 points.}
    - {name: has_narrow_levels, data_type: boolean, description: 'Its quantiles do not reach p5 and p95, so its tail scores mean little.'}
    - {name: nmae, data_type: double, description: MAE of the median over capacity. The headline.}
    - {name: rank_nmae, data_type: bigint, description: 1 is best. Equal values share a rank.}
    - {name: in_confidence_set_nmae, data_type: boolean, description: 'It could be the best by `nmae`, as it is in the 90% confidence set.'}
    - {name: confidence_set_reason_nmae, data_type: varchar, description: '`best`, alone or jointly; `inconclusive` against the best; `multiple_comparisons` if it is worse than the best as a pair, but stays in the set once every rival is allowed for; or `worse`, which is outside the set.'}
    - {name: nmae_skill, data_type: double, description: 1 - `nmae` / that of `manual_heuristic`.}
    - {name: nmae_skill_ci_low, data_type: double, description: Its 95% interval's lower end.}
    - {name: nmae_skill_ci_high, data_type: double, description: Its 95% interval's upper end.}
    - {name: ncrps, data_type: double, description: CRPS over capacity.}
    - {name: rank_crps, data_type: bigint, description: The rank by `ncrps`.}
    - {name: in_confidence_set_crps, data_type: boolean, description: 'It could be the best by `ncrps`, as it is in the 90% confidence set.'}
    - {name: confidence_set_reason_crps, data_type: varchar, description: 'As `confidence_set_reason_nmae`, by `ncrps`.'}
    - {name: crps_skill, data_type: double, description: 1 - `ncrps` / that of `manual_heuristic`.}
    - {name: crps_skill_ci_low, data_type: double, description: Its 95% interval's lower end.}
    - {name: crps_skill_ci_high, data_type: double, description: Its 95% interval's upper end.}
    - {name: ntwcrps, data_type: double, description: 'twCRPS at `historical_p98`, over capacity.'}
    - {name: rank_twcrps, data_type: bigint, description: The rank by `ntwcrps`.}
    - {name: in_confidence_set_twcrps, data_type: boolean, description: 'It could be the best by `ntwcrps`, as it is in the 90% confidence set.'}
    - {name: confidence_set_reason_twcrps, data_type: varchar, description: 'As `confidence_set_reason_nmae`, by `ntwcrps`.'}
    - {name: twcrps_skill, data_type: double, description: 1 - `ntwcrps` / that of `manual_heuristic`.}
    - {name: twcrps_skill_ci_low, data_type: double, description: Its 95% interval's lower end.}
    - {name: twcrps_skill_ci_high, data_type: double, description: Its 95% interval's upper end.}
    - {name: npinball, data_type: double, description: 'Mean pinball loss at the 13 delivery levels, over capacity. A level beyond a forecast''s own takes its outermost quantile.'}
    - {name: rank_pinball, data_type: bigint, description: The rank by `npinball`.}
    - {name: in_confidence_set_pinball, data_type: boolean, description: 'It could be the best by `npinball`, as it is in the 90% confidence set.'}
    - {name: confidence_set_reason_pinball, data_type: varchar, description: 'As `confidence_set_reason_nmae`, by `npinball`.'}
    - {name: pinball_skill, data_type: double, description: 1 - `npinball` / that of `manual_heuristic`.}
    - {name: pinball_skill_ci_low, data_type: double, description: Its 95% interval's lower end.}
    - {name: pinball_skill_ci_high, data_type: double, description: Its 95% interval's upper end.}
    - {name: crps_skill_vs_manual_heuristic_holiday_aligned, data_type: double, description: CRPS skill against that baseline.}
    - {name: crps_skill_vs_manual_heuristic_holiday_aligned_ci_low, data_type: double, description: Its 95% interval's lower end.}
    - {name: crps_skill_vs_manual_heuristic_holiday_aligned_ci_high, data_type: double, description: Its 95% interval's upper end.}
    - {name: crps_skill_vs_persistence, data_type: double, description: CRPS skill against that baseline.}
    - {name: crps_skill_vs_persistence_ci_low, data_type: double, description: Its 95% interval's lower end.}
    - {name: crps_skill_vs_persistence_ci_high, data_type: double, description: Its 95% interval's upper end.}
    - {name: crps_skill_vs_climatology, data_type: double, description: CRPS skill against that baseline.}
    - {name: crps_skill_vs_climatology_ci_low, data_type: double, description: Its 95% interval's lower end.}
    - {name: crps_skill_vs_climatology_ci_high, data_type: double, description: Its 95% interval's upper end.}
    - {name: crps_skill_vs_xgboost_quantile, data_type: double, description: CRPS skill against that baseline. Null unless `baselines` names it.}
    - {name: crps_skill_vs_xgboost_quantile_ci_low, data_type: double, description: Its 95% interval's lower end.}
    - {name: crps_skill_vs_xgboost_quantile_ci_high, data_type: double, description: Its 95% interval's upper end.}
    - {name: uncertainty_status, data_type: varchar, description: '`ok`, or why it has no intervals and no confidence set: its `status`, `too_few_blocks`, or `not_computed` for a population within one fold or horizon slice. With `reference_often_zero`, only a skill interval is missing, because too few blocks hold most of the loss.'}
    - {name: mae, data_type: double, description: 'MAE of the median, in the series'' units.'}
    - {name: crps, data_type: double, description: CRPS by the experiment's `crps_estimator`.}
    - {name: mean_pinball_loss, data_type: double, description: The mean over the 13 delivery levels.}
    - {name: rmse, data_type: double, description: RMSE of the mean.}
    - {name: nrmse, data_type: double, description: RMSE over capacity.}
    - {name: mbe, data_type: double, description: Bias of the mean. Above 0 is too high.}
    - {name: nmbe, data_type: double, description: Bias over capacity.}
    - {name: mae_p95, data_type: double, description: MAE of the p95 operating point.}
    - {name: nmae_p95, data_type: double, description: That over capacity.}
    - {name: mbe_p95, data_type: double, description: Bias of the p95 operating point.}
    - {name: nmbe_p95, data_type: double, description: That over capacity.}
    - {name: spread_skill_ratio, data_type: double, description: 1 is calibrated; under 1 is too narrow.}
    - {name: picp_p10_p90, data_type: double, description: The share of observations in the p10 to p90 band.}
    - {name: picp_p10_p90_reference, data_type: double, description: 'That share for a calibrated forecast of its size, with as many ties.'}
    - {name: exceedance_rate_p95, data_type: double, description: The share of observations above its p95.}
    - {name: exceedance_rate_p95_reference, data_type: double, description: 'That share for a calibrated forecast of its size, with as many ties.'}
    - {name: brier, data_type: double, description: Brier score at `historical_p98`.}
    - {name: flexibility_saving_gbp, data_type: double, description: '`cost_savings.net_saving_gbp` of a ranked experiment. Only for the board and population `all`, and the first decision window or the horizon slice `all`.'}
    - {name: flexibility_unmet_fraction, data_type: double, description: The share of the need that it left unmet at the level fitted for equal risk.}
    - {name: curtailment_saving_gbp, data_type: double, description: The same for curtailment.}
    - {name: curtailment_unmet_fraction, data_type: double, description: The same for curtailment.}
    - {name: flexibility_same_risk_saving_gbp, data_type: double, description: 'The saving at the manual method''s unmet fraction, with hindsight.'}
    - {name: curtailment_same_risk_saving_gbp, data_type: double, description: The same for curtailment.}
    - {name: tail_verdict, data_type: varchar, description: '`overconfident` if observations pass p95, or leave the p10 to p90 band, over 1.5 times as often as the reference; else `cautious` if the reference passes p95 over 1.5 times as often; else `reliable`. It needs a p95, 1,000 points and a population not chosen by the outcome.'}
  - name: population_metrics
    description: Metrics per population, on each experiment's own points. Every metric has a row per board, and NMAE, CRPS and twCRPS a row per series too.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: power_fcst_model_name, data_type: varchar, description: 'Its model''s name, or else its own.'}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: board, data_type: varchar, description: 'A series type, or `all`.'}
    - {name: time_series_id, data_type: varchar, description: 'The series, or null for the board''s mean.'}
    - {name: time_series_type, data_type: varchar, description: 'The type, or null on the board `all`.'}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: population, data_type: varchar, description: 'A named set of points, or `all`.'}
    - {name: metric_name, data_type: varchar, description: The metric.}
    - {name: metric_param, data_type: varchar, description: 'Its level, band or threshold, or `all`.'}
    - {name: metric_value, data_type: double, description: 'In the series'' units, unless it is a ratio or a rate.'}
    - {name: status, data_type: varchar, description: As in `forecast_metrics`.}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
    - {name: n_series, data_type: bigint, description: 'The series in the mean, which skips nulls.'}
    - {name: is_diagnostic, data_type: boolean, description: 'The population is chosen by the outcome, so it must not rank.'}
    - {name: is_thin, data_type: boolean, description: Under 100 points.}
    - {name: evaluation_scope, data_type: varchar, description: The fold's role; `production_monitoring` for `live`; `ad_hoc` in a final test.}
  - name: repair_parameters
    description: What each calibrated variant does to its parent. One row per variant, fold and horizon slice. A value becomes centre + shift × unit + scale × (value − centre).
    columns:
    - {name: experiment_name, data_type: varchar, description: The calibrated variant.}
    - {name: repair, data_type: varchar, description: '`inflated` or `recalibrated`.'}
    - {name: parent_name, data_type: varchar, description: The experiment that it repairs.}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: horizon_slice, data_type: varchar, description: The range of lead times.}
    - {name: status, data_type: varchar, description: '`ok`, or why these forecasts are left as they are.'}
    - {name: shift, data_type: double, description: In `shift_unit`. 0 for inflation.}
    - {name: shift_unit, data_type: varchar, description: '`capacity`, the series'' in the training window, or `width`, the forecast''s own p90 less p10.'}
    - {name: scale, data_type: double, description: 'About the mean for inflation, and the median for recalibration.'}
    - {name: n_training_points, data_type: bigint, description: The training forecasts that were found.}
    - {name: n_fitted_points, data_type: bigint, description: Those that the fit used.}
    - {name: n_series, data_type: bigint, description: The series with training forecasts.}
    - {name: training_spread_skill_ratio, data_type: double, description: 'The parent''s, on the training forecasts. Inflation only.'}
    - {name: training_loss_before, data_type: double, description: Mean pinball loss over capacity on the sample. Recalibration only.}
    - {name: training_loss_after, data_type: double, description: 'The same at the best shift and scale, applied or not.'}
    - {name: train_start, data_type: timestamp, description: 'The start of the training window, if it has one.'}
    - {name: train_end, data_type: timestamp, description: The latest time of an observation that the fit could use.}
  - name: repair_effects
    description: Every metric before and after a repair, on the scored points, as an unweighted mean over series. One row per calibrated variant, fold, horizon slice, metric and parameter.
    columns:
    - {name: experiment_name, data_type: varchar, description: The calibrated variant.}
    - {name: repair, data_type: varchar, description: '`inflated` or `recalibrated`.'}
    - {name: parent_name, data_type: varchar, description: The experiment that it repairs.}
    - {name: fold_id, data_type: varchar, description: The fold.}
    - {name: horizon_slice, data_type: varchar, description: 'The range of lead times, or `all`.'}
    - {name: metric_name, data_type: varchar, description: The metric.}
    - {name: metric_param, data_type: varchar, description: 'Its level, band or threshold, or `all`.'}
    - {name: value_before, data_type: double, description: The parent's value.}
    - {name: value_after, data_type: double, description: The calibrated variant's value.}
    - {name: n_series, data_type: bigint, description: The series behind the value.}
    - {name: n_points, data_type: bigint, description: The points behind the value.}
  - name: daily_scores
    description: Scores in the first decision window, on each experiment's own points. One row per experiment, fold, series and local day. Compare rows only where `n_points` agrees.
    columns:
    - {name: experiment_name, data_type: varchar, description: The experiment.}
    - {name: fold_id, data_type: varchar, description: The fold of the runs that met the gates.}
    - {name: time_series_id, data_type: varchar, description: The series.}
    - {name: day, data_type: date, description: The day in `local_timezone` on which the periods start.}
    - {name: n_points, data_type: bigint, description: Its points. A period counts once for each gate that covers it.}
    - {name: mae, data_type: double, description: 'MAE of the median, in the series'' units.'}
    - {name: nmae, data_type: double, description: That over capacity.}
    - {name: mbe, data_type: double, description: The mean forecast less the observation.}
    - {name: ncrps, data_type: double, description: The boards' CRPS over capacity.}
    - {name: peak_observed, data_type: double, description: 'The extreme observation among those points, in the constraint direction.'}
    - {name: peak_forecast, data_type: double, description: 'The extreme median, each as of its period''s last gate.'}
    - {name: peak_timing_error_minutes, data_type: double, description: 'The forecast peak''s time less the observed peak''s. Of equal values, the earliest is the peak.'}
    - {name: is_exceedance_observed, data_type: boolean, description: 'An observation was beyond the firm rating or, with none, `historical_p99`.'}
    - {name: is_exceedance_forecast, data_type: boolean, description: 'At some gate, the level that it buys at, by default the p95 in the constraint direction, was beyond that limit.'}
