unit_tests:
  - name: thresholds_follow_constraint_direction
    description: >-
      With two observations 100 apart, the quantile at p% lies p above the lower. The exporter's P1
      is further from zero than its P99, so its thresholds count from below. A stated direction and
      a supplied capacity take precedence.
    model: int_series
    given:
      - {input: ref('int_fold_windows'), rows: []}
      - input: ref('int_history_percentiles')
        format: sql
        rows: |
          select
            id as time_series_id,
            2 as n_readings,
            range(lowest + 1, lowest + 100)::double[] as powers,
            range(1, 100)::double[] as magnitudes,
            null::double[] as earlier_powers
          from (values ('demand', 0), ('exporter', -100), ('stated', 0)) as series (id, lowest)
      - input: ref('int_series_extents')
        rows: [{time_series_id: demand}, {time_series_id: exporter}, {time_series_id: stated}]
      - input: ref('stg_series_steps')
        rows: [{time_series_id: demand}, {time_series_id: exporter}, {time_series_id: stated}]
      - {input: ref('int_folds'), rows: []}
      - input: ref('stg_series')
        rows: [{time_series_id: stated, constraint_direction: low}]
      - input: ref('stg_effective_capacity')
        rows: [{time_series_id: stated, effective_capacity_mw: 250}]
    expect:
      format: csv
      rows: |
        time_series_id,constraint_direction,effective_capacity_mw,historical_p90,historical_p99
        demand,high,99,90,99
        exporter,low,99,-90,-99
        stated,low,250,10,1
