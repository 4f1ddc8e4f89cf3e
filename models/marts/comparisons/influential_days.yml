models:
  - name: influential_days
    description: >-
      The boards whose winner changes without the five days that add most to its lead. One row per
      such board, horizon slice and metric. It covers the fold and population `all`, at all lead
      times and in the first decision window.
    data_tests:
      - well_formed:
          name: influential_days_is_well_formed
          arguments:
            key: [board, horizon_slice, metric_name]
    columns:
      - {name: board, data_type: varchar, description: "A series type, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "`all`, or the first window's name."}
      - {name: metric_name, data_type: varchar, description: A ranked metric.}
      - name: days
        data_type: varchar
        description: Those five local days, or fewer, separated by commas.
      - name: winner_name
        data_type: varchar
        description: The first on all days that is not suspected of leakage.
      - {name: winner_score, data_type: double, description: Its score on the other days.}
      - name: other_days_winner_name
        data_type: varchar
        description: The best on the other days, of the winner and its two nearest rivals.
      - {name: other_days_winner_score, data_type: double, description: Its score on those days.}
