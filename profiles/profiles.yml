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

    postgres:
      type: postgres
      host: "{{ env_var('PGHOST', '127.0.0.1') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER', 'postgres') }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE', 'postgres') }}"
      schema: forecast_eval_demo
      threads: 2
