gridscore:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # The plugin moves this private working database under OUT/.work.
      path: work.duckdb
      threads: 1
      plugins:
        - module: gridscore.engine.plugin
      config_options:
        autoinstall_known_extensions: false
        preserve_insertion_order: false
    # Not for use by hand: a build with `engine: spark` runs its portable models on this target.
    spark:
      type: spark
      method: session
      host: unused
      schema: default
      threads: 1
