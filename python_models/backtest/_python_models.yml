# A schema file cannot call macros, so `enabled` repeats runs_python() and uses() of macros/settings/.
models:
  - name: int_forecast_baseline_facts
    description: The facts of each training window that the baselines are formulas of.
    config:
      enabled: >-
        {{ (true if var('forecast_datasets', project_name == 'forecast_eval')
        and var('forecast_python_models', target.type in ['duckdb', 'forecast_spark'] and dbt_version < '2') | string | lower == 'true' else false) | as_bool }}

  - name: int_forecast_forecasters
    description: Each forecaster's prediction of every series, cutoff and period, or its error.
    config:
      enabled: >-
        {%- set has_python = var('forecast_python_models', target.type in ['duckdb', 'forecast_spark'] and dbt_version < '2') | string | lower == 'true' -%}
        {%- set datasets = var('forecast_datasets', var('forecast_demo_datasets', {}) if project_name == 'forecast_eval' and has_python else {}) -%}
        {{ (datasets is mapping and datasets.values() | selectattr('forecasters') | list != []) | as_bool }}

  - name: int_forecast_regressions
    description: Each signal model's prediction of every series, cutoff and period, or why it has none.
    config:
      enabled: >-
        {%- set has_python = var('forecast_python_models', target.type in ['duckdb', 'forecast_spark'] and dbt_version < '2') | string | lower == 'true' -%}
        {%- set datasets = var('forecast_datasets', var('forecast_demo_datasets', {}) if project_name == 'forecast_eval' and has_python else {}) -%}
        {{ (datasets is mapping and datasets.values() | selectattr('signals') | list != []) | as_bool }}
