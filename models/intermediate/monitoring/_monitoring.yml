models:
  - name: int_monitoring_clock
    description: One row, with the time at which the latest monitoring windows end.

  - name: int_monitoring_sums
    description: >-
      The headline sums of the fold `live` per experiment, series, horizon slice and shape, cut both
      at midnight and at whole days before the latest time.

unit_tests:
  - name: live_origin_advances_monitoring_time
    model: int_monitoring_clock
    given:
      - {input: ref('stg_settings'), rows: [{publication_lag_hours: 9}]}
      - input: ref('int_series')
        rows: [{latest_observation_time: "2025-06-01 00:00:00"}]
      - input: ref('int_forecast_extents')
        rows:
          - {fold_id: live, last_origin: "2025-06-03 12:00:00"}
          - {fold_id: main, last_origin: "2025-06-09 00:00:00"}
    expect:
      rows: [{latest: "2025-06-03 03:00:00"}]
