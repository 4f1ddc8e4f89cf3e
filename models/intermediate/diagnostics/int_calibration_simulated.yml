models:
  - name: int_calibration_simulated
    description: >
      Seeded Monte Carlo of calibrated ensembles, one row per metric, parameter, ensemble size and
      distribution. Rates carry their levels, and demonstrations their expected value.
