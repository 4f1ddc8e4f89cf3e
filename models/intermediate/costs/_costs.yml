models:
  - name: int_cost_risk_curves
    description: The rows of the mart `cost_risk_curves`, for the models that build on them.

  - name: int_cost_savings
    description: The rows of the mart `cost_savings`, for the models that build on them.

  - name: int_priced_experiments
    description: >-
      One row per experiment and fold, with its rank eligibility on the first window's board of all
      series.

  - name: int_priced_chunks
    description: >-
      The chunks of points that won those boards' vote and that the manual method has.

  - name: int_priced_series
    description: >-
      One row per series, with its limits, its prices, the level that is optimal for them, and the
      factor that converts its power to MW.

  - name: int_cost_partitions
    description: The files of the first window's score aggregates, in batches.

  - name: int_cost_sums
    description: >-
      Per partition, the energies of an experiment, fold and series at each level from 1 to 99
      percent, and by `priced_day` at the optimal level. The row with no level counts all priced
      points, and has the protocol's energies: the usual level, against the protocol's limit.

  - name: int_series_costs
    description: The total cost at the optimal level per experiment, fold and series.

  - name: int_daily_costs
    description: >-
      That cost beside the manual method's per experiment, fold, kind and local day on which any
      experiment has one.

  - name: int_saving_intervals
    description: The 95% interval of the net saving per experiment, fold and kind.

  - name: int_net_savings
    description: The columns of `cost_savings` that are at the optimal level.

  - name: int_cost_curves
    description: >-
      The energies and the cost per experiment, fold, series and level from 1 to 99 percent.

  - name: int_procurement_levels
    description: >-
      One row per rank-eligible experiment and fold, with the level that it procures at, fitted on
      training forecasts.

  - name: int_board_savings
    description: The savings and unmet fractions, under the leaderboard's keys.
