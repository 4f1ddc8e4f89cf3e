models:
  - name: int_contrast_levels
    description: One row per contrast with an arm that lacks the protocol's quantile levels.

  - name: int_contrast_pairs
    description: >-
      One row per contrast and pair of arms that it compares. `role` says what the other arm is to
      the contrast.

  - name: int_arm_aggregates
    description: The score aggregates of the contrasts' arms that the protocol scores.

  - name: int_pair_aggregates
    description: >-
      One row per arm, other arm and score aggregate that both have. It `is_whole` if their points
      are the same.

  - name: int_pair_partitions
    description: The other score aggregates, in batches of a pair's series.

  - name: int_pair_point_sums
    description: An arm's sums in those score aggregates, on the points that the other arm has too.

  - name: int_shared_sums
    description: Those sums, and the sums of the score aggregates whose points are identical.

  - name: int_pair_months
    description: Both arms' totals per pair, period, series, origin month, slice and metric.

  - name: int_contrast_scopes
    description: >-
      One row per contrast, set of series that is read together, and series in that set.

  - name: int_contrast_months
    description: One row per difference that a contrast reports, with its monthly sums as lists.

  - name: int_contrast_intervals
    description: The bootstrap intervals of each row of int_contrast_months.

  - name: int_contrast_gains
    description: One row per contrast, with the differences on which its gain is judged.

  - name: int_gain_checks
    description: The measured values and bounds of the gain and of its replication.

  - name: int_harm_checks
    description: The measured values and bounds of harm to groups and to series.

  - name: int_control_checks
    description: The measured values and bounds of the attestations and placebos.

  - name: int_standing_checks
    description: >-
      The measured values and bounds that say whether a contrast is complete enough to adopt.

unit_tests:
  - name: replicate_months_are_capped_by_window_length
    model: int_contrast_gains
    given:
      - {input: ref('stg_settings'), rows: []}
      - input: ref('stg_contrasts')
        format: sql
        rows: >-
          select 'new' as contrast_name, 'setting' as tier, false as is_ablation,
          'days_1_10' as gain_slice, []::varchar[] as target_series
      - input: ref('protocol_tiers')
        rows: [{protocol_version: demand-v1, tier: setting, minimum_gain_points: 0}]
      - input: ref('int_folds')
        rows: [{role: replicate, val_start: "2023-01-20", val_end: "2023-12-10"}]
      - input: ref('int_contrast_differences')
        rows:
          - {
            contrast_name: new, role: reference, period: replicate, scope: group,
            series_group: signed_mw, slice: days_1_10, metric_name: quantile_crps, n_months: 12,
          }
    expect:
      rows: [{contrast_name: new, n_replicate_months: 11}]
