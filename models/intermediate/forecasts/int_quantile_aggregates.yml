unit_tests:
  - name: quantile_scores_match_hand_arithmetic
    description: >-
      Quantiles 0 and 48 at levels 1/32 and 31/32, against an observation of 24, with thresholds at
      0, 24 and 48. F runs from 1/32 to 1/2 below the observation, so each half of the CRPS is 24 (1
      + 16 + 256) / 1024 / 3 = 2.1328125. The atoms at the ends are not beyond 0 or 48. The variance
      is 24^2 / 16 + (15/16) 48^2 / 12 = 216, and the WIS is 2 x 24 / 32. The export series is the
      mirror image, `crossed` has its values swapped and no thresholds, and `flat` is 7 at both
      levels against an observation of 9. `crossed` gives its mean as 27, an error of 3.
    model: int_quantile_aggregates
    overrides:
      macros:
        get_origin_population_mask: "0"
        is_pooled: "false"
        get_partition_rows: |
          (
            select
              id as time_series_id,
              timestamp '2025-01-01' as power_fcst_init_time,
              timestamp '2025-01-01 06:00' as valid_time,
              null::integer as ensemble_member,
              unnest([0.96875, 0.5, 0.03125]::double[]) as quantile_level,
              unnest(quantiles::double[]) as power_fcst,
              if(id = 'crossed', 27e0, null) as given_mean
            from (values
              ('demand', [48, null, 0]),
              ('export', [0, -24, -48]),
              ('crossed', [0, null, 48]),
              ('flat', [7, null, 7])
            ) as forecasts (id, quantiles)
          )
    given: &series_and_observations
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
          demand,1,1,0,24,48
          export,2,-1,0,-24,-48
          crossed,3,1,,,
          flat,4,1,0,24,48
      - input: ref('int_series_origin_context')
        format: csv
        rows: |
          time_series_id
          demand
          export
          crossed
          flat
      - input: ref('int_observations_flagged')
        format: csv
        rows: |
          series_number,time,power,effective_capacity_mw,population_mask
          1,2025-01-01 06:00:00,24,8,0
          2,2025-01-01 06:00:00,-24,8,0
          3,2025-01-01 06:00:00,24,8,0
          4,2025-01-01 06:00:00,9,8,0
    expect:
      format: csv
      rows: |
        time_series_id,outcome,n_points,n_missing,n_crossing,sum_crps,sum_twcrps_p90,sum_twcrps_p98,sum_twcrps_p99,sum_brier_p90,sum_brier_p98,sum_brier_p99,sum_mean_error,sum_variance,sum_wis
        demand,scored,1,1,0,4.265625,4.265625,2.1328125,0,0.0009765625,0.25,0,0,216,1.5
        export,scored,1,0,0,4.265625,4.265625,2.1328125,0,0.0009765625,0.25,0,0,216,1
        crossed,scored,1,1,1,4.265625,,,,,,,3,216,1.5
        flat,scored,1,1,0,2,2,0,0,0,0,0,-2,0,2
        demand,descending_quantiles,0,,,,,,,,,,,,
        export,descending_quantiles,0,,,,,,,,,,,,
        crossed,descending_quantiles,1,,,,,,,,,,,,

  - name: members_are_pooled_by_probability
    description: >-
      One member is certain of 20, another of 30, and a third is missing. The pool's percentiles are
      20 below the median and 30 above it, and the median is midway. Averaging the members'
      quantiles would give bands of no width.
    model: int_quantile_aggregates
    overrides:
      macros:
        get_origin_population_mask: "0"
        is_pooled: "true"
        get_partition_rows: |
          (
            select
              'demand' as time_series_id,
              timestamp '2025-01-01' as power_fcst_init_time,
              timestamp '2025-01-01 06:00' as valid_time,
              ensemble_member,
              unnest([0.1, 0.9]::double[]) as quantile_level,
              power_fcst,
              null::double as given_mean
            from (values (1, 20e0), (2, 30e0), (3, null)) as members (ensemble_member, power_fcst)
          )
    given: *series_and_observations
    expect:
      format: csv
      rows: |
        n_missing,lowest_level,highest_level,sum_median_error,sum_width_p1_p99,sum_width_p35_p65,sum_brier_p90
        2,0.01,0.99,1,10,10,0
