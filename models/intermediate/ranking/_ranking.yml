models:
  - name: int_board_aggregates
    description: The score aggregates of the horizon slices and of the decision windows.

  - name: int_row_sets
    description: >-
      One row per experiment and score aggregate of an eligible series, with a fingerprint of its
      points. An aggregate is contested when experiments have different points in it.

  - name: int_eligible_aggregates
    description: The score aggregates of those rows, with the files that hold their points.

  - name: int_contested_batches
    description: The manifest of int_contested_points. One row per fold and batch of series.

  - name: int_contested_partitions
    description: The manifest of int_contested_sums. One row per batch of files of score aggregates.

  - name: int_contested_points
    description: >-
      One row per point of a contested score aggregate, with its chunk. A chunk is the points of an
      aggregate that exactly the same experiments have.

  - name: int_contested_sums
    description: >-
      The headline sums per experiment and chunk of a contested score aggregate, from its nested
      points.

  - name: int_chunk_sums
    description: >-
      The headline sums per experiment and chunk, for all score aggregates. An experiment may have
      several rows in a chunk, as for each shape.

  - name: int_chunks
    description: >-
      One row per chunk, with the experiments that have it. Chunks of one fold, series type and
      horizon slice that have the same experiments form a pattern.

  - name: int_patterns
    description: One row per pattern and each board, fold and horizon slice that it counts in.

  - name: int_unit_chunks
    description: >-
      The chunks whose points must be counted as units. Points of one `unit_group_id` can share a
      unit.

  - name: int_unit_batches
    description: The manifest of int_units. One row per batch of series.

  - name: int_units
    description: >-
      Counts of the units that the vote and coverage use, by the patterns of their points and by the
      experiments that have their valid time. A unit is a series, valid time and lead day or, in a
      decision window, a series, gate and valid time.

  - name: int_rank_eligibility
    description: >-
      One row per board, fold and horizon slice, with its experiments and the patterns common to
      those that are eligible for a rank.

  - name: int_board_experiments
    description: >-
      One row per board, fold, horizon slice and experiment, with its coverage and whether it is
      rank-eligible.

  - name: int_board_patterns
    description: >-
      One row per board, fold, horizon slice and pattern on which the eligible experiments are
      scored.

  - name: int_board_scores
    description: The rank-eligible experiments' scores on their common points, per population.
