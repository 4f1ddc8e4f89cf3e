models:
  - name: threshold_scores
    description: >-
      How well an experiment warns of passing a threshold. One row per experiment, fold, board,
      horizon slice and threshold, and per series for a firm rating. How to read it: `brier` is
      `miscalibration` less `discrimination` plus `uncertainty`. Recalibrating can remove the first,
      and only better information raises the second. With no events, all of the score is false
      warning.
    data_tests:
      - well_formed:
          name: threshold_scores_is_well_formed
          arguments:
            key: [experiment_name, fold_id, board, horizon_slice, threshold, time_series_id]
            nullable: [time_series_id]
            accepted:
              status: [ok, no_events, only_events]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: fold_id
        data_type: varchar
        description: The fold, or `all` for the leaderboard folds pooled.
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - name: threshold
        data_type: varchar
        description: >-
          `historical_p90`, `historical_p98`, `historical_p99` or `firm_rating`.
      - name: time_series_id
        data_type: varchar
        description: The series for `firm_rating`, and otherwise null.
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - name: n_events
        data_type: bigint
        description: The points whose observation is strictly beyond the threshold.
      - {name: event_rate, data_type: double, description: Their share.}
      - name: mean_probability
        data_type: double
        description: The mean forecast probability, which should be near `event_rate`.
      - name: brier
        data_type: double
        description: The Brier score, with probabilities pooled within each whole percent.
      - name: miscalibration
        data_type: double
        description: What isotonic recalibration would take off the score.
      - name: discrimination
        data_type: double
        description: What the recalibrated forecast gains on always giving `event_rate`.
      - name: uncertainty
        data_type: double
        description: The score of always giving `event_rate`.
      - name: roc_area
        data_type: double
        description: The chance that an event got a higher probability than a non-event.
      - name: has_narrow_levels
        data_type: boolean
        description: Some quantiles do not reach p5 and p95, so their tails are cut short.
      - {name: status, data_type: varchar, description: "`ok`, or why `roc_area` is null."}

  - name: threshold_reliability
    description: >-
      Reliability diagrams by isotonic regression. One row per row of `threshold_scores` and step of
      the fit. How to read it: `event_rate` against `mean_probability` should follow the diagonal.
      Below it the experiment warns too much, and above it too little. A step of few points says
      little.
    data_tests:
      - well_formed:
          name: threshold_reliability_is_well_formed
          arguments:
            key: [experiment_name, fold_id, board, horizon_slice, threshold, time_series_id, step]
            nullable: [time_series_id]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: fold_id
        data_type: varchar
        description: The fold, or `all` for the leaderboard folds pooled.
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - name: threshold
        data_type: varchar
        description: >-
          `historical_p90`, `historical_p98`, `historical_p99` or `firm_rating`.
      - name: time_series_id
        data_type: varchar
        description: The series for `firm_rating`, and otherwise null.
      - name: step
        data_type: integer
        description: The step's number, in order of rising probability.
      - name: lowest_probability
        data_type: double
        description: The forecast probability at which the step starts.
      - {name: highest_probability, data_type: double, description: That at which it ends.}
      - {name: mean_probability, data_type: double, description: Its mean forecast probability.}
      - name: event_rate
        data_type: double
        description: The share of its points that were events, which is the fitted probability.
      - {name: n_points, data_type: bigint, description: Its points.}
      - {name: n_events, data_type: bigint, description: Its events.}

  - name: threshold_triggers
    description: >-
      What happens if one acts whenever the probability reaches a trigger. One row per row of
      `threshold_scores` and trigger. How to read it: `hit_rate` against `false_alarm_rate`, joined
      to (0, 0) and (1, 1), is the ROC curve, and is better towards the top left. `economic_value`
      against `trigger_probability` is the value curve. Above 0 the forecast pays for a user whose
      cost of acting is that share of the loss.
    data_tests:
      - well_formed:
          name: threshold_triggers_is_well_formed
          arguments:
            key: [
              experiment_name, fold_id, board, horizon_slice, threshold, time_series_id,
              trigger_probability,
            ]
            nullable: [time_series_id]
            accepted:
              status: [ok, no_events, only_events, no_warnings, extreme_rate]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: fold_id
        data_type: varchar
        description: The fold, or `all` for the leaderboard folds pooled.
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - name: threshold
        data_type: varchar
        description: >-
          `historical_p90`, `historical_p98`, `historical_p99` or `firm_rating`.
      - name: time_series_id
        data_type: varchar
        description: The series for `firm_rating`, and otherwise null.
      - name: trigger_probability
        data_type: double
        description: A warning is given at this probability or more.
      - {name: n_hits, data_type: bigint, description: Events with a warning.}
      - {name: n_misses, data_type: bigint, description: Events with none.}
      - {name: n_false_alarms, data_type: bigint, description: Warnings with no event.}
      - {name: hit_rate, data_type: double, description: The share of events with a warning.}
      - name: false_alarm_rate
        data_type: double
        description: The share of non-events with a warning.
      - {name: precision, data_type: double, description: The share of warnings with an event.}
      - name: sedi
        data_type: double
        description: The symmetric extremal dependence index, 0 for chance and 1 for perfect.
      - name: economic_value
        data_type: double
        description: >-
          The share of a perfect forecast's saving, at a cost-loss ratio equal to the trigger.
      - name: status
        data_type: varchar
        description: >-
          `ok`, or why some values are null. SEDI is undefined at an `extreme_rate` of 0 or 1.
