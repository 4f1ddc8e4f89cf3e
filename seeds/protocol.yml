seeds:
  - name: protocol_tiers
    description: The least gain, in points, that pays for each kind of change.
    config:
      column_types: {minimum_gain_points: double}

  - name: protocol_tolerances
    description: >-
      The harm that each protected score may suffer: in points, or as a share of the reference's
      score. To change a value, add the rows of a new `protocol_version`.
    config:
      column_types: {tolerance: double}

  - name: protocol_checks
    description: >-
      Every check of an adoption, in order of precedence: how its measured value must compare with
      its bound, and the outcome if it does not.
