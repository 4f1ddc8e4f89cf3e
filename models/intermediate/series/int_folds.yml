unit_tests:
  - name: default_fold_is_last_third_of_short_history
    model: int_folds
    given:
      - {input: ref('stg_settings'), rows: []}
      - {input: ref('stg_folds'), rows: []}
      - {input: ref('int_forecast_extents'), rows: []}
      - input: ref('int_history')
        rows: [{time: "2025-01-01"}, {time: "2025-01-31"}]
    expect:
      rows: [{fold_id: default, role: leaderboard, val_start: "2025-01-21", val_end: "2025-01-31"}]

  - name: default_fold_is_last_year_of_long_history
    model: int_folds
    given:
      - {input: ref('stg_settings'), rows: []}
      - {input: ref('stg_folds'), rows: []}
      - {input: ref('int_forecast_extents'), rows: []}
      - input: ref('int_history')
        rows: [{time: "2020-01-01"}, {time: "2025-03-01"}]
    expect:
      rows: [{fold_id: default, val_start: "2024-03-01"}]
