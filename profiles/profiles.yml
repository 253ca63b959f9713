forecast_eval:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('FORECAST_EVAL_DUCKDB', 'demo.duckdb') }}"
      threads: 2
      settings:
        # Past this limit DuckDB spills to disk, beside the database file.
        memory_limit: "{{ env_var('FORECAST_EVAL_MEMORY', '3GB') }}"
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

    # Spark inside the dbt process, with its tables and catalog in one folder.
    spark:
      type: forecast_spark
      schema: forecast_eval_demo
      threads: 2
      server_side_parameters:
        spark.master: local[2]
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.driver.memory: 4g
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: error
        spark.sql.warehouse.dir: "{{ env_var('FORECAST_EVAL_SPARK', 'demo.spark') }}/tables"
        spark.hadoop.javax.jdo.option.ConnectionURL: "jdbc:derby:{{ env_var('FORECAST_EVAL_SPARK', 'demo.spark') }}/catalog;create=true"
        # One model's broadcast waits for a core behind another's tasks, which may take longer than the default 5 minutes.
        spark.sql.broadcastTimeout: "86400"
        # For small data, where planning and compiling a query take longer than running it. Leave these out on a cluster.
        spark.sql.shuffle.partitions: "2"
        spark.sql.adaptive.enabled: "false"
        spark.sql.constraintPropagation.enabled: "false"
        spark.sql.codegen.wholeStage: "false"
        spark.driver.extraJavaOptions: -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC
