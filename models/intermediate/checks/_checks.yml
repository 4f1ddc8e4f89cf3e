models:
  - name: int_contrast_violations
    description: Contrasts that name an unknown arm or series, or the same one twice.

  - name: int_repair_violations
    description: Requested calibrated variants and exports that cannot be built.

  - name: int_match_violations
    description: Experiments whose forecasts match no observation, or lie in no fold.

  - name: int_fold_violations
    description: Folds and fold ids that make a forecast's fold ambiguous.

  - name: int_name_violations
    description: Settings that name an experiment which is unknown or has nothing to test.

  - name: int_event_violations
    description: New types of event that cannot be a population.

  - name: int_violations
    description: Every problem with the data directory. No mart is built unless it is empty.
