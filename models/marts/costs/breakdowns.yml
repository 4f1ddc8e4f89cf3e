models:
  - name: cost_savings_by_series
    description: The parts of `cost_savings`. One row per priced experiment, fold and series.
    data_tests:
      - well_formed:
          name: cost_savings_by_series_is_well_formed
          arguments:
            key: [experiment_name, fold_id, time_series_id]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: fold_id, data_type: varchar, description: The fold.}
      - name: kind
        data_type: varchar
        description: >-
          `flexibility` or `curtailment`. The two are never added.
      - {name: time_series_id, data_type: varchar, description: The series.}
      - name: total_cost_gbp
        data_type: double
        description: The cost at the procurement level, with unmet need priced.
      - name: manual_total_cost_gbp
        data_type: double
        description: That of `manual_heuristic`.
      - name: net_saving_gbp
        data_type: double
        description: The series' part of the net saving. Null if the total is.
      - name: needed_mwh
        data_type: double
        description: The energy by which observations passed the limit.
      - name: unmet_mwh
        data_type: double
        description: The part of it that was not procured at that level.
      - name: limit_mw
        data_type: double
        description: >-
          `historical_p99`, in the series' own sign.
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - name: tau
        data_type: double
        description: The level fitted for equal risk, in the constraint direction.
      - {name: status, data_type: varchar, description: That of the total.}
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

  - name: cost_risk_curves
    description: >-
      Cost against risk on the scored points. One row per ranked experiment, fold, kind and level
      from 0.01 to 0.99. A level chosen from it is in-sample.
    data_tests:
      - well_formed:
          name: cost_risk_curves_is_well_formed
          arguments:
            key: [experiment_name, fold_id, kind, tau]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: fold_id, data_type: varchar, description: The fold.}
      - name: kind
        data_type: varchar
        description: >-
          `flexibility` or `curtailment`. The two are never added.
      - name: tau
        data_type: double
        description: The level that it procures at, in the constraint direction.
      - {name: is_priced, data_type: boolean, description: "This is `cost_savings.tau`."}
      - name: cost_gbp
        data_type: double
        description: What procuring at `tau` costs on the shared points.
      - name: unmet_fraction
        data_type: double
        description: The share of the needed energy not procured. Null with no need.
      - {name: procured_mwh, data_type: double, description: The energy procured.}
      - name: needed_mwh
        data_type: double
        description: The energy by which observations passed the limit.
      - {name: n_series, data_type: bigint, description: The series behind the value.}
      - {name: n_points, data_type: bigint, description: The points behind the value.}

  - name: avoidable_curtailment
    description: >-
      The demand protocol's avoidable curtailment cost, for the group `signed_mw`. One row per
      priced experiment, period, and series or group.
    data_tests:
      - well_formed:
          name: avoidable_curtailment_is_well_formed
          arguments:
            key: [experiment_name, period, time_series_id]
            nullable: [time_series_id]
            accepted:
              status: [ok, short_history]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - {name: period, data_type: varchar, description: "`scored` or `replicate`."}
      - name: time_series_id
        data_type: varchar
        description: The series, or null for the group's total.
      - name: avoidable_cost_gbp
        data_type: double
        description: The cost of curtailing to its p95, less that of a perfect forecast.
      - name: unmet_fraction
        data_type: double
        description: The share of the need that it did not foresee.
      - name: perfect_cost_gbp
        data_type: double
        description: The cost of curtailing exactly what was needed.
      - name: limit_mw
        data_type: double
        description: Half the series' maximum before the scored period, in its own sign.
      - {name: n_points, data_type: bigint, description: The points behind the value.}
      - name: status
        data_type: varchar
        description: >-
          `ok`, or `short_history` with under 12 months of earlier observations.
