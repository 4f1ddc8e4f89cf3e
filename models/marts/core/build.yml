models:
  - name: data_issues
    description: One row per kind of row that was skipped or corrected, per table and experiment.
    data_tests:
      - well_formed:
          name: data_issues_is_well_formed
          arguments:
            key: [issue, table_name, experiment_name]
            nullable: [table_name, experiment_name]
    columns:
      - {name: issue, data_type: varchar, description: What was skipped or corrected.}
      - {name: table_name, data_type: varchar, description: "The input table, if any."}
      - {name: experiment_name, data_type: varchar, description: "The experiment, for forecasts."}
      - {name: n_rows, data_type: bigint, description: The number of affected rows.}
      - {name: example, data_type: varchar, description: One of them.}

  - name: data_issue_details
    description: >-
      The counts of `data_issues` by file and series, without those of the built-in baselines.
    data_tests:
      - well_formed:
          name: data_issue_details_is_well_formed
          arguments:
            key: [issue, table_name, experiment_name, file, time_series_id]
            nullable: [table_name, experiment_name, file, time_series_id]
    columns:
      - {name: issue, data_type: varchar, description: What was skipped or corrected.}
      - {name: table_name, data_type: varchar, description: "The input table, if any."}
      - {name: experiment_name, data_type: varchar, description: "The experiment, for forecasts."}
      - name: file
        data_type: varchar
        description: >-
          The input file, if known. Where several hold an experiment's series, the first by name.
      - {name: time_series_id, data_type: varchar, description: "The series, if known."}
      - {name: n_rows, data_type: bigint, description: The number of affected rows.}
      - {name: example, data_type: varchar, description: One of them.}

  - name: build_info
    description: One row, on the build that made these marts.
    data_tests:
      - well_formed:
          name: build_info_is_well_formed
          arguments:
            key: [build_id]
    columns:
      - name: build_id
        data_type: varchar
        description: Each Parquet copy carries it too, as the metadata key `gridscore_build_id`.
      - {name: built_at, data_type: timestamp, description: When it ran.}
      - {name: product_version, data_type: varchar, description: The version of gridscore.}
      - {name: format_version, data_type: integer, description: "The version of the marts' format."}
      - {name: duckdb_version, data_type: varchar, description: The version of DuckDB.}
      - name: epoch_id
        data_type: varchar
        description: >-
          A fingerprint of the folds, capacities and observations. Scores compare only within an
          epoch.
      - {name: is_simulated, data_type: boolean, description: The data is simulated.}
      - {name: data_credit, data_type: varchar, description: The credit line of the data.}
      - {name: settings, data_type: varchar, description: "Every setting, as a JSON object."}
      - name: inputs
        data_type: varchar
        description: Each input file and its fingerprint, as a JSON list.
      - name: legacy_epoch_id
        data_type: varchar
        description: The `epoch_id` that release 0.2.0 gave this epoch, to migrate its MLflow runs.
