my_forecasts:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: forecasts.duckdb
      threads: 2
      plugins:
        - module: forecast_eval.starter.workbooks    # reads Excel files
      settings:
        # Past this limit DuckDB spills to disk, beside the database file.
        memory_limit: 2GB
        preserve_insertion_order: false
