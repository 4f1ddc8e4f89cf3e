name: gridscore
config-version: 2
profile: gridscore
require-dbt-version: [">=1.12.0", "<1.13.0"]

flags:
  send_anonymous_usage_stats: false
  # Hints keep a file in the home directory.
  hints_enabled: false
  # The debug log repeats --vars, which may hold a secret.
  log_level_file: info
  # A test runs only if everything that it reads was selected.
  indirect_selection: cautious

vars:
  # The settings. DATA/gridscore.yml overrides these defaults, and --vars overrides both.
  # Models read them with get_setting(), never var(), so the parsed project does not depend on them.

  # The data directory, or its s3:// URL. With none, the demo is written to OUT/data and scored.
  data_dir: null
  # The path or s3:// URL of each table that lies elsewhere: {forecasts: s3://bucket/forecasts}.
  table_paths: {}
  # Where the marts go.
  out_dir: gridscore-out
  # Built-in experiments. [] turns them off. xgboost_quantile is opt-in.
  baselines: [manual_heuristic, manual_heuristic_holiday_aligned, persistence, climatology]
  # Experiments to leave unread, so that an invalid one does not block the others.
  exclude_experiments: []

  # The user's own column names, per table: {observations: {time: Timestamp}}.
  columns: {}
  # The zone of times that carry no offset. One value, or one per table.
  input_timezone: UTC
  # `start` if times mark the start of their period. One value, or one per table.
  time_label: end
  # day_first, month_first or year_first, for dates such as 01/02/2025. By default the only order
  # that fits all of a file's dates. One value, or one per table.
  date_order: null
  # "." or ",". By default the one that a file's numbers show. One value, or one per table.
  decimal_mark: null
  # Of text files: any codec that Python knows. One value, or one per table, as are the next eight.
  encoding: utf-8
  # The length of a numbered period, for a time in two columns. By default what the numbers show.
  period_minutes: null
  # The sheet of an .xlsx workbook that has several.
  sheet_name: null
  # More markers of a missing value: [ND, -9999].
  na_values: []
  # W, kW, MW, GW, or the energy of a period: Wh, kWh, MWh, GWh. By default the series' own units.
  units: null
  # Read only the rows with these values in these columns: {kind: MW}.
  row_filter: {}
  # The columns of forecasts that are each a point forecast, named after its column.
  model_columns: []
  # The columns that a file's name gives: "{time_series_id}.csv".
  filename_pattern: null
  # Among repeated rows, the one with the greatest value in this column counts.
  revision_column: null
  # Any of the above for some files alone: {forecasts/vendor*.csv: {units: kW}}.
  file_overrides: {}
  # Averages finer observations to this step. By default the observations' own.
  step_minutes: null
  # Excludes the observations that no working meter gives. `false` only reports them.
  exclude_faulty_observations: true
  # The lead of forecasts that carry no origin.
  assumed_lead_hours: null

  # The calendar of populations and baselines.
  local_timezone: Europe/London
  holiday_region: GB-ENG
  # Tricky days: how many days either side of a bank holiday, a clock change and 25 December.
  tricky_days_around_holiday: 1
  tricky_days_around_clock_change: 1
  tricky_days_before_christmas: 7
  tricky_days_after_christmas: 8
  # How far before an origin a switching event still affects a forecast's inputs.
  switching_lookback_days: 14
  # How long `after_load_shift` lasts.
  after_load_shift_days: 7

  # The delay from an observation's time until a forecaster can use it.
  publication_lag_hours: 0
  # The delay from a weather run's init_time until xgboost_quantile can use it.
  weather_lag_hours: 8
  # Nothing at or after this time is read in a normal build.
  holdout_start: null

  # The order of the terminal and the site: nmae, ncrps, ntwcrps or npinball.
  rank_by: nmae
  # What each source had delivered by a gate, in local time, for the days or hours ahead of it.
  # The first window is priced.
  decision_windows: {next_day: {gate_closure: "11:00", days_ahead: 1}}
  # The share of a board's points that its ranked experiments must have in common.
  min_coverage: 0.95
  # The experiment whose points define every board.
  board_reference: null
  # Experiments that a person has checked and found free of leakage.
  leakage_allowlist: []
  # Fail the build if an experiment ranks below its baselines: {my_model: manual_heuristic}.
  must_not_trail: {}
  # The scores on which it must not: any of nmae, ncrps, ntwcrps and npinball.
  must_not_trail_on: [nmae]
  # The deficit that it allows, in points of capacity, or `significant`.
  must_not_trail_tolerance: 0

  # The end of the windows over which the fold `live` is monitored. By default the latest
  # observation or, if later, the latest live origin less the publication lag.
  monitoring_as_of: null
  # How many days of history monitoring keeps.
  monitoring_history_days: 90

  # Ensembles that get a calibrated variant NAME+inflated, whose spread matches its error in
  # training.
  inflate: []
  # Experiments that get a calibrated variant NAME+recalibrated, shifted and scaled to lower its
  # pinball loss.
  recalibrate: []
  # A horizon slice with fewer training forecasts is left as it is.
  min_training_points: 30

  # Flexibility is paid for all that is procured, and again for the part that is used.
  availability_price_gbp_per_mwh: 75
  utilisation_price_gbp_per_mwh: 750
  curtailment_price_gbp_per_mwh: 100
  # The price of need that was not procured, by kind: {flexibility: 2250, curtailment: 2000}. By
  # default the one at which procuring at p95 is optimal.
  unmet_price_gbp_per_mwh: {}
  # The price in the demand protocol's avoidable curtailment cost.
  protocol_curtailment_price_gbp_per_mwh: 2000

  # Labels every output as simulated.
  is_simulated: false
  # The credit line that the data's licence asks for. It is shown beside the results.
  data_credit: null

  # The memory that a build aims to stay within. Past it, DuckDB spills to OUT/.work.
  memory_limit_gb: 4
  # What reads the forecast rows: duckdb, or spark (the extra `spark`).
  engine: duckdb
  # The Spark cluster, such as spark://host:7077. By default this machine, on loopback.
  spark_master: null
  # Spark's own properties: {spark.executor.memory: 8g}.
  spark_config: {}
  # Spark scores this many partitions in one query. A build that is stopped keeps whole jobs.
  spark_partitions_per_job: 500

  # Fixed definitions, each listed once. They are not settings: the marts' names depend on them.
  definitions:
    delivery_percents: [1, 2, 5, 10, 20, 35, 50, 65, 80, 90, 95, 98, 99]
    exceedance_percents: [80, 90, 95, 98, 99]
    protocol_percents: [1, 5, 10, 25, 40, 50, 60, 75, 90, 95, 99]
    # The protocol's tail measures, and the threshold of its twCRPS.
    protocol_tail_percents: [1, 5, 95, 99]
    protocol_threshold_percent: 95
    # The rows of the protocol's seeds that are in force.
    protocol_version: demand-v1
    # The populations that the protocol reports, besides its lead bands and what it sets aside.
    protocol_populations: [
      night, morning, midday, evening, sunny, sunny_unit_shape, sunny_april_to_june, winter,
      winter_nights, cold_nights, economy_7, christmas, bank_holidays, after_load_shift,
    ]
    threshold_percents: [90, 98, 99]
    # The threshold of the boards' twCRPS and Brier score.
    headline_threshold_percent: 98
    # Each slice starts at this lead in hours, inclusive.
    horizon_slices: {intraday: 0, day_ahead: 6, short_medium_range: 36, extended_range: 168}
    # Each band ends at this lead in hours, inclusive. A lead of zero is in none.
    lead_bands: {day_1: 24, day_2: 48, days_3_4: 96, days_5_7: 168, days_8_10: 240, days_11_14: 336}
    # What makes each kind of forecast: its macro, what that reads, and the form that it gives.
    # `expected_size` is the number of members of a baseline that lacks no history.
    producers:
      file_members: {macro: collect_members, source: files, form: ensemble, is_portable: true}
      file_quantiles: {macro: read_quantiles, source: files, form: quantiles, is_portable: true}
      repaired_members: {macro: repair_members, source: repair, form: ensemble, is_portable: true}
      repaired_quantiles:
        {macro: repair_quantiles, source: repair, form: quantiles, is_portable: true}
      manual_heuristic: &baseline
        macro: select_manual_members
        source: observations
        form: ensemble
        expected_size: 13
        is_baseline: true
      manual_heuristic_holiday_aligned: {<<: *baseline, macro: select_holiday_aligned_members}
      persistence: {<<: *baseline, macro: select_persistence_members, form: point, expected_size: 1}
      climatology: {<<: *baseline, macro: select_climatology_members}
      # An ensemble of quantiles, given weather forecasts.
      xgboost_quantile: {macro: read_xgboost, source: files, form: quantiles, is_baseline: true}
    # The metrics that get a rank. Each is the mean over series of a score's mean. The leaderboard's
    # columns use `short_name`, and sentences use the last three fields.
    ranked_metrics:
      - {name: nmae, short_name: nmae, score: normalised_absolute_error,
         label: NMAE, noun: average error, decimals: 2}
      - {name: ncrps, short_name: crps, score: normalised_ranked_crps,
         label: CRPS, noun: error over the whole range (CRPS), decimals: 2}
      - {name: ntwcrps, short_name: twcrps, score: normalised_ranked_twcrps,
         label: twCRPS, noun: error near the limit (twCRPS), decimals: 3}
      - {name: npinball, short_name: pinball, score: normalised_ranked_pinball,
         label: pinball loss, noun: pinball loss, decimals: 2}
    # On a board that spans the period, the winner is tested without this many days against its
    # nearest rivals.
    influence: {days: 5, rivals: 2, min_period_days: 28}
    # The leaderboard's `crps_skill_vs_*` columns. `comparisons` covers every baseline.
    skill_column_baselines:
      [manual_heuristic_holiday_aligned, persistence, climatology, xgboost_quantile]
    baseline_hyperparameters:
      # The manual heuristic's analogues, in weeks before the valid time.
      recent_weeks: [1, 2, 3, 4, 5, 6]
      annual_weeks: [49, 50, 51, 52, 53, 54, 55]
      persistence_hours: [24, 48, 168, 336]
      # The horizon of the daily runs, when the user has no forecasts.
      horizon_days: 14
    # Frozen, so that scores compare across releases. docs/concepts.md explains it.
    xgboost_hyperparameters:
      # Each training row is an observation with a drawn lead, out to `horizon_days` or this many
      # steps.
      min_horizon_steps: 8
      max_training_rows: 10000
      max_draws_per_observation: 4
      # With fewer training observations, no model is fitted.
      min_training_observations: 50
      last_year_weight: 0.35
      all_day_spread_weight: 0.1
      mirrored_share: 0.3
      rounds: 40
      parameters: {eta: 0.1, max_depth: 4, min_child_weight: 100, max_bin: 32}
    # The share of a board's points beyond the headline threshold that ranked experiments must
    # share.
    min_tail_coverage: 0.9
    # Boards use the plain CRPS below this many members.
    min_fair_members: 5
    # Members count as placed if a gap ratio's variance over n independent points is under
    # 1 - tolerance - margin / sqrt(n), or if ties leave too small a share of the points to test.
    placed_members: {tolerance: 0.1, margin: 3.5, max_points_per_day: 4, min_untied_share: 0.1}
    # A population with fewer points is thin.
    min_population_points: 100
    # Comparisons use weeks when the leaderboard folds have origins in fewer months.
    min_monthly_blocks: 6
    # Fewer months or weeks give a comparison no interval.
    min_blocks: 4
    max_members: 10000
    # Each new type of event takes one of the 63 bits of the population mask.
    max_event_types: 32
    # No forecast value may exceed this magnitude. In watts, it is over twice the world's demand.
    max_forecast_magnitude: 1e13
    # Recalibration is fitted on at most so many points, and must cut their loss by this share.
    repairs: {max_sample_points: 10000, min_gain: 0.01}
    costs:
      # The level for equal risk is fitted on each need's latest run with at least this lead.
      min_training_lead_hours: 12
      limit_percent: 99
      # The manual method, and the level that operators procure at.
      reference: manual_heuristic
      default_percent: 95
      max_unmet_fraction: 0.05
      # The protocol's limit, as a share of the series' earlier maximum.
      protocol_limit_share: 0.5
    diagnostics:
      pit_bins: 20
      # Errors, and the Murphy diagram's decision levels, are binned in shares of capacity.
      error_bins_per_capacity: 100
      last_error_bin: 50
      murphy_bins_per_capacity: 40
      last_murphy_bin: 60
      # The probabilities at which a warning is given, which are also the cost-loss ratios.
      trigger_percents: [1, 2, 5, 10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 95]
      fss_steps: [1, 2, 3, 4]
      # With fewer weeks of observations there is no interval and no diagnosis.
      min_weeks: 6
      consistency_level: 0.95
      # A fault is named only if it is significant at this level, and at least as large as below.
      evidence_level: 0.999
      # In standard deviations of the error.
      min_bias: 0.2
      # The true width over the forecast's, or the reverse.
      min_width_factor: 1.15
      min_tail_ratio: 1.5
      # A share of observations in the outer 4% that shows narrowness even beside a bias.
      gross_share_in_tails: 0.16
      # The share of the median's error that moving it one step removes.
      min_timing_gain: 0.05
    # The trailing windows of monitoring, in days.
    monitoring_windows: {24h: 1, 7d: 7}
    # Tails are miscalibrated if they are exceeded this many times more, or less, often than their
    # reference.
    tail_tolerance: 1.5
    min_tail_verdict_points: 1000
    # The most series and experiments in the sample for fan charts.
    fan_chart_series: 12
    fan_chart_experiments: 10

# The pipeline needs the plugin that this project's profile loads. Under any other profile, as when
# gridscore is another project's package, only the macros are on.
seeds:
  gridscore:
    +enabled: &under_own_profile "{{ (target.profile_name == 'gridscore') | as_bool }}"

data_tests:
  gridscore:
    +enabled: *under_own_profile

unit_tests:
  gridscore:
    +enabled: *under_own_profile

models:
  gridscore:
    +enabled: *under_own_profile
    +materialized: table
    marts:
      +tags: [mart]
      +contract: {enforced: true}

on-run-end:
  - "{{ gridscore.publish(results) }}"
