models:
  - name: int_decision_windows
    description: One row per entry of the setting `decision_windows`, numbered from 1.

  - name: int_window_periods
    description: >-
      One row per window, gate and period that the gate covers. `is_next_day` marks the periods of
      `days_ahead: 1`, and `is_last_gate` the latest of a period's gates. Only a whole build has rows.

  - name: int_history_end
    description: >-
      One row, with the time after which observations set no capacity or threshold.

  - name: int_latest_observations
    description: >-
      One row per series, with the time of its latest observation. It is apart from int_series so
      that a new observation leaves the partitions of earlier forecasts cached.

  - name: int_plausible_period
    description: >-
      One row: the period outside which an observation is a stray. It runs from a year before the
      main clusters of all series' observations to 90 days after them.

  - name: int_reported_series
    description: >-
      One row per series, with the times of its first and last observation before screening.
      `may_be_idle` if it is plant, whose zeros are real.

  - name: int_screening_inputs
    description: >-
      One row per observation that is not a stray, before averaging, with the `period_end` of the
      averaged observation that it goes into.

  - name: int_faulty_observations
    description: >-
      The rows of int_screening_inputs that are faulty, with the `start_time` of their interval.

  - name: int_excluded_observations
    description: One row per observation that is, or is averaged from, an excluded faulty one.

  - name: int_observations
    description: One row per observation that is neither a stray nor excluded.

  - name: int_series_extents
    description: >-
      One row per series, with its first and last usable unreserved observation, and any
      `lasting_fault` that takes it off the boards and out of the costs.

  - name: int_forecast_index
    description: One row per forecast file and series, with whether any of its rows is a stray.

  - name: int_fold_windows
    description: >-
      One row, with the declared folds and the reserved windows as lists. Searching a short list
      for each point is cheaper than a range join.

  - name: int_forecast_day_partitions
    description: One row per fold, with the files whose rows int_forecast_days has to read.

  - name: int_forecast_days
    description: >-
      The ranges of times by series and valid day, without strays. The index has only each file's
      extremes, so this reads files with strays, and live files that can reach a reserved time.

  - name: int_forecast_extents
    description: >-
      The ranges of the forecasts' origins and valid times without strays, in several rows per fold.

  - name: int_epoch
    description: One row, with the digest of the folds, capacities and history.

  - name: int_history
    description: >-
      The observations that set capacity and thresholds. None is reserved or later than the start of
      live forecasts.

  - name: int_series
    description: >-
      One row per series with observations, with its capacity, constraint direction and thresholds.

  - name: int_observations_with_capacity
    description: >-
      One row per observation, with the capacity in force at its time and whether it is reserved.

  - name: int_folds
    description: >-
      One row per fold, from the folds table, or else the forecasts, or else the observations.

  - name: int_series_eligibility
    description: >-
      One row per fold that has boards and series, with whether the series may be ranked there.

  - name: int_history_batches
    description: The manifest of the history. One row per batch of series that fits in memory.

  - name: int_history_percentiles
    description: >-
      One row per series with history: p1 to p99 of its power, of its absolute power, and of its
      power before the leaderboard folds.

  - name: int_calendar_days
    description: >-
      One row per local day, with its bank holiday, clock change, feast and tricky-day marks.
      `feast_day` counts from Christmas Day or Easter Sunday.

  - name: int_calendar_periods
    description: >-
      One row per distinct step and time of the observations, with the local day and time at which
      the period starts. `local_time` is null for steps of a day or more.

  - name: int_observation_batches
    description: The manifest of int_observations_flagged. One row per batch of series.

  - name: int_weather_periods
    description: >-
      The weather at each series' own step. One row per series and time that weather wholly covers.

  - name: int_observations_weather
    description: >-
      One row per observation that has weather or coordinates, with the solar elevation at the
      period's midpoint and the clear-sky irradiance.

  - name: int_observations_events
    description: One row per observation that lies in an event, or in the days after a load shift.

  - name: int_observations_flagged
    description: >-
      One row per observation, sorted by series and time, with one bit of `population_mask` for each
      population that holds it, and which of the weather's inputs it has.

  - name: int_series_origin_context
    description: One row per series, with what the populations that depend on the origin need.

  - name: int_population_definitions
    description: One row per built-in population and new type of event, with its bit.

  - name: int_population_availability
    description: >-
      One row per series and population. `is_available` if the series has the required input.

  - name: int_populations
    description: >-
      One row per population. It holds a point when `population_mask & population_bit =
      population_bit`, and is available when any series has its input.
