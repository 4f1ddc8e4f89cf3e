models:
  - name: int_leakage_partitions
    description: >-
      A bounded number of samples of each supplied experiment, in batches. A sample is a series and
      a horizon slice, in one fold or in all the small ones.

  - name: int_leakage_tests
    description: One row per sample, with the result of `gridscore.kernels.leakage`.

  - name: int_leakage_suspects
    description: >-
      One row per experiment that is suspected of leakage and is not in `leakage_allowlist`, with
      the strongest evidence. A calibrated variant has that of its parent.
