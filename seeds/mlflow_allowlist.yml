seeds:
  - name: mlflow_allowlist
    description: >-
      The metrics with a level, band or threshold that go to MLflow. Those whose parameter is `all`
      always go.
