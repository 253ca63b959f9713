# A schema file cannot call macros, so `enabled` repeats given_datasets() and runs_python() of macros/settings/given.sql.
models:
  - name: int_forecast_python_settings
    description: The settings that Python models read. Stops the run if the library is missing or of another version.
    config: &with_forecasts
      enabled: >-
        {{ (true if var('forecast_datasets', project_name == 'forecast_eval')
        and var('forecast_python_models', target.type in ['duckdb', 'forecast_spark'] and dbt_version < '2') | string | lower == 'true' else false) | as_bool }}

  - name: int_forecast_baselines
    description: Every series, cutoff and period that is predicted, with a column for each baseline.
    config: *with_forecasts

  - name: int_forecast_significance
    description: The p-value of each comparison that has enough data.
    config: *with_forecasts
