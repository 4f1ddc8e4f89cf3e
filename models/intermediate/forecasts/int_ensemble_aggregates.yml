unit_tests:
  - name: ensemble_scores_match_hand_arithmetic
    description: >-
      Members 0, 6, 12, 30 against an observation of 9, with thresholds at 6, 18 and 40. The errors
      sum to 36 and the pairs to 96, so the fair CRPS is 36/4 - 96/12 = 1. Clipped below at 6 they
      give 30/4 - 78/12 = 1, and clipped below at 18 they give 12/4 - 36/12 = 0. The variance is
      504/3, times 5/4. The export series is the mirror image. The third series has one member, 7,
      and a NaN.
    model: int_ensemble_aggregates
    overrides:
      macros:
        get_origin_population_mask: "0"
        count_distinct_members: count(distinct ensemble_member)
        get_partition_runs: ""
        get_partition_rows: |
          (
            select
              id as time_series_id,
              timestamp '2025-01-01' as power_fcst_init_time,
              timestamp '2025-01-01 06:00' as valid_time,
              unnest(range(len(members))) as ensemble_member,
              unnest(members::double[]) as power_fcst
            from (values
              ('demand', [12, 0, 30, 6]),
              ('export', [-12, 0, -30, -6]),
              ('single', [7, 'nan'::double])
            ) as forecasts (id, members)
          )
    given:
      - {input: ref('int_latest_observations'), rows: []}
      - {input: ref('int_excluded_observations'), rows: []}
      - input: ref('int_fold_windows')
        format: sql
        rows: >-
          select
            false as reads_reserved,
            []::struct(fold_id text, role text, val_start timestamp, val_end timestamp)[]
              as declared_folds,
            declared_folds as reserved_windows,
            null::timestamp as reserved_from
      - input: ref('int_series')
        format: csv
        rows: |
          time_series_id,series_number,direction_sign,historical_p90,historical_p98,historical_p99
          demand,1,1,6,18,40
          export,2,-1,-6,-18,-40
          single,3,1,6,18,40
      - input: ref('int_series_origin_context')
        rows: [{time_series_id: demand}, {time_series_id: export}, {time_series_id: single}]
      - input: ref('int_observations_flagged')
        format: csv
        rows: |
          series_number,time,power,effective_capacity_mw,population_mask
          1,2025-01-01 06:00:00,9,8,0
          2,2025-01-01 06:00:00,-9,8,0
          3,2025-01-01 06:00:00,9,8,0
    expect:
      format: csv
      rows: |
        time_series_id,n_members,sum_crps,sum_twcrps_p90,sum_twcrps_p98,sum_brier_p90,sum_mean_error,sum_variance,sum_pinball_p50,sum_inside_p35_p65
        demand,4,1,1,0,0.25,3,210,0,1
        export,4,1,1,0,0.25,-3,210,0,1
        single,1,2,2,0,0,-2,0,1,0
