models:
  - name: rank_histograms
    description: >-
      Where observations fall among an ensemble's members, with ties shared. One row per experiment,
      fold, board, horizon slice, ensemble size and rank. How to read it: flat is calibrated, a U is
      too narrow, a hump is too wide, and a pile at the right means that the forecast is too low.
    data_tests:
      - well_formed:
          name: rank_histograms_is_well_formed
          arguments:
            key: [experiment_name, fold_id, board, horizon_slice, n_members, rank]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: fold_id
        data_type: varchar
        description: The fold, or `all` for the leaderboard folds pooled.
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - {name: n_members, data_type: integer, description: "The ensemble's size, m."}
      - name: rank
        data_type: integer
        description: From 1 (below every member) to m + 1 (above every member).
      - name: frequency
        data_type: double
        description: The share of observations at the rank. A histogram sums to 1.
      - name: expected_frequency
        data_type: double
        description: That share for a calibrated forecast.
      - {name: n_points, data_type: bigint, description: The points in the whole histogram.}

  - name: quantile_reliability
    description: >-
      Reliability diagrams and worm plots. One row per experiment, fold, board, horizon slice and
      level that the forecast reaches. How to read it: `share_below` against `quantile_level` should
      stay inside its band around the diagonal. `worm` against `normal_quantile` magnifies the
      tails. Above its band the forecast is too low, a rising worm is too narrow, and a falling one
      too wide.
    data_tests:
      - well_formed:
          name: quantile_reliability_is_well_formed
          arguments:
            key: [experiment_name, fold_id, board, horizon_slice, quantile_level]
            accepted:
              status: [ok, too_few_weeks]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: fold_id
        data_type: varchar
        description: The fold, or `all` for the leaderboard folds pooled.
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - name: quantile_level
        data_type: double
        description: The level, which is the share expected below it.
      - name: share_below
        data_type: double
        description: The share of observations below the level, allowing for ensemble size and ties.
      - name: share_low
        data_type: double
        description: The low end of the 95% consistency interval of a calibrated forecast.
      - {name: share_high, data_type: double, description: Its high end.}
      - name: normal_quantile
        data_type: double
        description: The level's standard normal quantile.
      - name: worm
        data_type: double
        description: >-
          `normal_quantile` less that of `share_below`. Null if the share is 0 or 1.
      - name: worm_low
        data_type: double
        description: The interval's low end on that scale. Null where it is unbounded.
      - {name: worm_high, data_type: double, description: Its high end. Null where it is unbounded.}
      - name: n_points
        data_type: bigint
        description: The points, without those that tie with the whole forecast.
      - {name: n_weeks, data_type: bigint, description: The weeks that hold those points.}
      - {name: is_consistent, data_type: boolean, description: The share lies inside the interval.}
      - {name: status, data_type: varchar, description: "`ok`, or `too_few_weeks` for an interval."}

  - name: diagnostic_curves
    description: >-
      Six charts of `y` against `x`. One row per experiment, fold, board, horizon slice, curve and
      x. How to read them: `pit_histogram` is flat if calibrated, like a rank histogram for any
      form. `error_histogram` is best narrow and centred on 0, and to the right the median is too
      high. `sharpness` is each band's width, and lower is better only if calibrated.
      `murphy_diagram` is the median's cost in a decision at each level of power, and lower is
      better. `fss_median` and `fss_probability` are 1 if perfect, and a steep rise means that peaks
      are forecast at slightly wrong times.
    data_tests:
      - well_formed:
          name: diagnostic_curves_is_well_formed
          arguments:
            key: [experiment_name, fold_id, board, horizon_slice, curve, x]
            accepted:
              curve: [
                pit_histogram, error_histogram, sharpness, murphy_diagram, fss_median,
                fss_probability,
              ]
              status: [ok, no_events]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: fold_id
        data_type: varchar
        description: The fold, or `all` for the leaderboard folds pooled.
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - {name: curve, data_type: varchar, description: The chart.}
      - name: x
        data_type: double
        description: >-
          The middle of a PIT bin; the median less the observation, or a decision level, as a share
          of capacity; a band's nominal coverage; or a window's steps.
      - name: y
        data_type: double
        description: >-
          The share of points; the mean elementary score; the mean width as a share of capacity; or
          the fractions skill score at `historical_p98`.
      - name: reference
        data_type: double
        description: The height of a flat PIT histogram. Null for other curves.
      - name: n_points
        data_type: bigint
        description: The points, or windows, behind the curve.
      - name: status
        data_type: varchar
        description: >-
          `ok`, or `no_events` if none was forecast or seen in any window.
