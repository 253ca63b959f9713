forecast_eval:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('FORECAST_EVAL_DUCKDB', 'demo.duckdb') }}"
      threads: 2
      settings:
        # Past this limit DuckDB spills to disk, beside the database file.
        memory_limit: "{{ env_var('FORECAST_EVAL_MEMORY', '2GB') }}"
        preserve_insertion_order: false
