my_marts:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: my_marts.duckdb
      attach:
        - path: "{{ env_var('GRIDSCORE_DATABASE', '../../gridscore-out/gridscore.duckdb') }}"
          alias: gridscore
          read_only: true
