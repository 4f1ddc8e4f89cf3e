models:
  - name: int_window_runs
    description: The score aggregates with their points, and the baselines' forecasts from the gates.

  - name: int_window_partitions
    description: >-
      The manifest of int_window_aggregates. One row per batch of experiments and series, over a
      range of valid times.

  - name: int_window_aggregates
    description: >-
      Score aggregates of each experiment's latest run at every gate. The window's name is the
      `horizon_slice`, and the gate is each point's `origin`. The list `selections` runs parallel to
      `points`, with the run's own origin.
