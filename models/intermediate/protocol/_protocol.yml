models:
  - name: int_protocol_slices
    description: >-
      One row per slice of the protocol, with its lead bands and the populations that a point must
      and must not be in.

  - name: int_protocol_scores
    description: The rows of the mart `protocol_scores`, for the models that build on them.

  - name: int_contrast_differences
    description: The rows of the mart `contrast_differences`, for the models that build on them.

  - name: int_protocol_series
    description: One row per series in one of the protocol's groups.

  - name: int_protocol_folds
    description: >-
      One row per fold that the protocol reads, with its period, and one for the holdout.

  - name: int_reserved_days
    description: >
      One row per series and UTC day with reserved observations. Its digests identify a data set in
      the record of reads.

  - name: int_final_test_history
    description: In a final test, the reserved months that an earlier read or monitoring has shown.

  - name: int_final_test_summary
    description: In a final test, the headline scores on each reserved window and on validation.
