models:
  - name: cost_savings
    description: >-
      What acting on each experiment would cost, on the shared points of the first decision window.
      One row per experiment, fold and kind. The columns from `tau` on are the second view, at equal
      risk, which only ranked experiments have. The figures rank forecasts, and are no budget.
    data_tests:
      - well_formed:
          name: cost_savings_is_well_formed
          arguments:
            key: [experiment_name, fold_id, kind]
            accepted:
              kind: [flexibility, curtailment]
              status: [
                ok, target_unreachable, no_training_forecasts, no_reference, no_need, low_coverage,
                origin_mismatch, no_board_points,
              ]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: fold_id, data_type: varchar, description: The fold.}
      - name: kind
        data_type: varchar
        description: >-
          `flexibility` or `curtailment`. The two are never added.
      - name: total_cost_gbp
        data_type: double
        description: >-
          What procuring at `procurement_level` costs, plus the price of the unmet need. Null if it
          forecasts no priced point.
      - name: net_saving_gbp
        data_type: double
        description: >-
          `manual_total_cost_gbp` less `total_cost_gbp`. Null with no need or no manual method.
      - name: net_saving_ci_low
        data_type: double
        description: The low end of its 95% interval. Null if under four weeks have a cost.
      - {name: net_saving_ci_high, data_type: double, description: The high end.}
      - name: saving_status
        data_type: varchar
        description: >-
          `ok`, `no_need`, `no_reference`, or the status of an unranked experiment.
      - name: manual_total_cost_gbp
        data_type: double
        description: The total cost of `manual_heuristic`.
      - name: perfect_total_cost_gbp
        data_type: double
        description: The total cost of procuring exactly the need.
      - name: share_of_perfect_saving
        data_type: double
        description: The net saving over that of a perfect forecast, if that is above 0.
      - name: influential_days
        data_type: varchar
        description: >-
          The five local days, or fewer, that add most to the net saving or loss, if they make over
          half of it. Separated by commas.
      - name: net_saving_other_days_gbp
        data_type: double
        description: The net saving without those days.
      - name: peak_need_days
        data_type: varchar
        description: >-
          The five local days with the most need, if they hold over half of it and at least 10 days
          have any. Separated by commas.
      - name: peak_need_fraction
        data_type: double
        description: Their share of the priced need.
      - name: net_saving_without_peak_days_gbp
        data_type: double
        description: The net saving without them.
      - name: optimal_level
        data_type: double
        description: The level that is optimal for the prices, in the constraint direction.
      - name: procurement_level
        data_type: double
        description: >-
          The nearest level that the forecast gives, or the lowest such if they vary. It is 0.5 for
          a point forecast.
      - name: needed_mwh
        data_type: double
        description: The energy by which observations passed the limit.
      - name: unmet_mwh
        data_type: double
        description: The part of it that was not procured at that level.
      - name: procurement_price_gbp_per_mwh
        data_type: double
        description: The price of availability, or of curtailment.
      - name: utilisation_price_gbp_per_mwh
        data_type: double
        description: The further price of procured energy that is used.
      - {name: unmet_price_gbp_per_mwh, data_type: double, description: The price of unmet need.}
      - name: window_description
        data_type: varchar
        description: The first decision window in words.
      - {name: first_day, data_type: date, description: The first local day that is priced.}
      - {name: last_day, data_type: date, description: The last.}
      - name: priced_fraction
        data_type: double
        description: >-
          The share of the fold's observations that are priced, over its eligible series of this
          kind.
      - name: priced_need_fraction
        data_type: double
        description: The share of those observations' need that is priced.
      - name: forecast_fraction
        data_type: double
        description: >-
          The share of the priced points that it forecast. It procures nothing at the others.
      - {name: n_series, data_type: bigint, description: The series behind the value.}
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - name: tau
        data_type: double
        description: The level fitted for equal risk, in the constraint direction.
      - name: tau_status
        data_type: varchar
        description: >-
          `fitted`, `target_unreachable` (0.99), or `no_training_forecasts` or `manual_method`
          (0.95).
      - name: status
        data_type: varchar
        description: >-
          `target_unreachable` or `no_training_forecasts`, or else `saving_status`.
      - name: cost_gbp
        data_type: double
        description: What procuring at `tau` costs, with no price on unmet need.
      - name: procured_mwh
        data_type: double
        description: The energy procured at `tau`.
      - name: unmet_fraction
        data_type: double
        description: The share of the need that is unmet at `tau`. Null with no need.
      - name: manual_cost_gbp
        data_type: double
        description: The cost of `manual_heuristic` at its p95.
      - {name: manual_unmet_fraction, data_type: double, description: Its unmet fraction there.}
      - name: perfect_cost_gbp
        data_type: double
        description: The cost of a perfect forecast that buys 95% of the need.
      - name: same_risk_saving_gbp
        data_type: double
        description: >-
          The gap between the two cost-risk curves at the manual method's unmet fraction. Both
          levels are chosen with hindsight. Null if there was no need, or no level of its own is
          that safe.
      - name: training_unmet_fraction
        data_type: double
        description: The unmet fraction at `tau` on the training forecasts.
      - name: n_training_needs
        data_type: bigint
        description: The training observations beyond the limit that it forecast.
