models:
  - name: int_xgboost_partitions
    description: >-
      The manifest of the features. Each fold and series has one training row, and one row for each
      span of origins to predict. Empty unless `baselines` names `xgboost_quantile`.

  - name: int_xgboost_observations
    description: >-
      In a partition, the observations that lags may come from. With the variable `is_training`,
      they are only the fold's training observations.

  - name: int_xgboost_points
    description: >-
      In a partition, the baselines' points. With `is_training`, a sample of training observations
      instead, each with a drawn origin and its `observed` power.

  - name: int_xgboost_weather
    description: >-
      In a partition, one row per point and member of the latest weather run that is available at
      the origin and covers the valid time. `weather` lists the features by name, then the run's
      lead.

  - name: int_xgboost_features
    description: >-
      In a partition, one row per point and weather member, for training and prediction alike. The
      trees predict `target`, which is (power - `anchor`) / `scale`. `scale` is null where the
      origin has seen under two observations at that time of day.

  - name: int_xgboost_forecasts
    description: >-
      Fits and predicts. One row per partition, with the file of its sorted quantiles, a digest of
      the fitted trees, and the number of points that no weather forecast informed.
