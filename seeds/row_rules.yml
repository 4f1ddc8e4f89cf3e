seeds:
  - name: row_rules
    description: The message of each rule that is checked in the pass over the forecast rows.
