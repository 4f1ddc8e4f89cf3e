models:
  - name: mlflow_metrics
    description: >-
      What `gridscore mlflow` logs: unweighted means of `forecast_metrics` over eligible series, so
      on each experiment's own points. One row per experiment, fold and key.
    data_tests:
      - well_formed:
          name: mlflow_metrics_is_well_formed
          arguments:
            key: [experiment_name, fold_id, metric_key]
            accepted:
              evaluation_scope: [leaderboard, dev, replicate]
    columns:
      - {name: experiment_name, data_type: varchar, description: The experiment.}
      - name: fold_id
        data_type: varchar
        description: The fold. `all` is the parent run, the mean of the leaderboard folds.
      - {name: metric_key, data_type: varchar, description: The name of the metric in MLflow.}
      - {name: metric_value, data_type: double, description: The mean.}
      - name: n_folds
        data_type: bigint
        description: The folds in the mean, which are those that have this key.
      - {name: board, data_type: varchar, description: "The series type in the key, or `all`."}
      - {name: horizon_slice, data_type: varchar, description: "The range of lead times, or `all`."}
      - {name: metric_name, data_type: varchar, description: The metric.}
      - name: metric_param
        data_type: varchar
        description: Its level, band or threshold, or `all`.
      - {name: evaluation_scope, data_type: varchar, description: "The fold's role."}
