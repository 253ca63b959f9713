models:
  - name: forecast_runs
    description: One row per run and dataset, with how far the run got.
    columns:
      - {name: format_version, description: "The format in which the row was stored. A release refuses to add to a table that holds a newer one."}
      - {name: run_id, description: "dbt's `invocation_id` of the command that began the run. `dbt retry` keeps it."}
      - {name: built_at, description: "When the run began, in UTC."}
      - {name: dataset_type, description: "`forecast` or `ltv`."}
      - {name: dataset, description: "The dataset's name in that run."}
      - {name: package_version, description: "The version of forecast_eval that ran."}
      - {name: settings_fingerprint, description: "A hash of the dataset's own settings, as written."}
      - {name: build_fingerprint, description: "A hash of the package's version and the settings of all datasets of this type. The manifest has today's as `meta.settings` of `stg_forecast_settings` or `stg_ltv_settings`."}
      - {name: status, description: "`complete`; `skipped` for bad input under `required: false`; or `unfinished`, if the run failed or is still going."}
      - {name: is_latest, description: "Whether this is the newest run of its `dataset_type`, and there still are datasets of that type."}
      - {name: cause, description: "For `skipped`, what was wrong with the input."}
      - {name: newest_actual, description: "The date of the newest past actual with a value; for LTV, of the newest revenue or exported install. NULL unless the run is `complete`."}

  - name: forecast_run_starts
    description: One row per run and dataset, stored as the run begins. Read it through `forecast_runs`.
    columns:
      - {name: format_version, description: "The format in which the row was stored. A release refuses to add to a table that holds a newer one."}
      - {name: run_id, description: "dbt's `invocation_id` of the command that began the run. `dbt retry` keeps it."}
      - {name: built_at, description: "When the run began, in UTC."}
      - {name: dataset_type, description: "`forecast` or `ltv`."}
      - {name: dataset, description: "The dataset's name in that run."}
      - {name: package_version, description: "The version of forecast_eval that ran."}
      - {name: settings_fingerprint, description: "A hash of the dataset's own settings, as written."}
      - {name: build_fingerprint, description: "A hash of the package's version and the settings of all datasets of this type. The manifest has today's as `meta.settings` of `stg_forecast_settings` or `stg_ltv_settings`."}
      - {name: dataset_types, description: "The types of dataset that the project had."}
      - {name: marts, description: "The tables that the settings called for, as JSON. The next run drops those that it does not build."}
      - {name: noted_in, description: "This table's own name at the time, so that a clone of it drops nothing."}

  - name: forecast_run_ends
    description: One row per run and dataset, stored once every mart is built. Read it through `forecast_runs`.
    columns:
      - {name: format_version, description: "The format in which the row was stored. A release refuses to add to a table that holds a newer one."}
      - {name: run_id, description: "dbt's `invocation_id` of the command that began the run. `dbt retry` keeps it."}
      - {name: built_at, description: "When the run began, in UTC."}
      - {name: dataset_type, description: "`forecast` or `ltv`."}
      - {name: dataset, description: "The dataset's name in that run."}
      - {name: status, description: "`complete` or `skipped`."}
      - {name: cause, description: "For `skipped`, what was wrong with the input."}
      - {name: newest_actual, description: "The date of the newest past actual with a value; for LTV, of the newest revenue or exported install. NULL unless the run is `complete`."}

  - name: forecast_history
    description: One row per run and row of `forecast_leaderboard` or `ltv_weighted_errors`.
    columns:
      - {name: format_version, description: "The format in which the row was stored. A release refuses to add to a table that holds a newer one."}
      - {name: run_id, description: "dbt's `invocation_id` of the command that began the run. `dbt retry` keeps it."}
      - {name: built_at, description: "When the run began, in UTC."}
      - {name: dataset_type, description: "`forecast` or `ltv`."}
      - {name: dataset, description: "The dataset's name in that run."}
      - {name: model, description: "As in `forecast_leaderboard` or `ltv_weighted_errors`."}
      - {name: role, description: "`model`, `benchmark` or `baseline`."}
      - {name: revenue_type, description: "As in `ltv_weighted_errors`. NULL for forecasts."}
      - {name: scheme, description: "As in `ltv_weighted_errors`. NULL for forecasts."}
      - {name: horizon, description: "As in `ltv_weighted_errors`. NULL for forecasts."}
      - {name: horizon_days, description: "As in `ltv_weighted_errors`. NULL for forecasts."}
      - {name: metric, description: "What `prediction_error` measured in that run. For LTV, `weighted_error`."}
      - {name: n, description: "The rows scored."}
      - {name: prediction_error, description: "The model's error by `metric`."}
      - {name: coverage, description: "As in `forecast_leaderboard` or `ltv_weighted_errors`."}
      - {name: baseline_error, description: "As in `forecast_leaderboard` or `ltv_weighted_errors`."}
      - {name: error_on_baseline_rows, description: "As in `forecast_leaderboard` or `ltv_weighted_errors`."}
      - {name: wape, description: "As in `forecast_leaderboard` or `ltv_weighted_errors`."}
      - {name: bias_ratio, description: "As in `forecast_leaderboard` or `ltv_weighted_errors`."}
      - {name: rank, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: averaging, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: n_series, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: baseline_model, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: skill, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: p_value, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: verdict, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: benchmark_model, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: benchmark_error, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: error_on_benchmark_rows, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: benchmark_skill, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: benchmark_p_value, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: benchmark_verdict, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: mae, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: rmse, description: "As in `forecast_leaderboard`. NULL for LTV."}
      - {name: mase, description: "As in `forecast_leaderboard`. NULL for LTV."}

  - name: forecast_gate_history
    description: One row per run, gate, model and slice, with its result and whether it is newly failing.
    columns:
      - {name: format_version, description: "The format in which the row was stored. A release refuses to add to a table that holds a newer one."}
      - {name: run_id, description: "dbt's `invocation_id` of the command that began the run. `dbt retry` keeps it."}
      - {name: built_at, description: "When the run began, in UTC."}
      - {name: dataset_type, description: "`forecast` or `ltv`."}
      - {name: dataset, description: "The dataset's name in that run."}
      - {name: gate_id, description: "As in `forecast_gates`."}
      - {name: description, description: "As in `forecast_gates`."}
      - {name: severity, description: "As in `forecast_gates`."}
      - {name: model, description: "As in `forecast_gates`."}
      - {name: revenue_type, description: "As in `forecast_gates`."}
      - {name: scheme, description: "As in `forecast_gates`."}
      - {name: horizon, description: "As in `forecast_gates`."}
      - {name: slice, description: "As in `forecast_gates`."}
      - {name: slice_value, description: "As in `forecast_gates`."}
      - {name: metric, description: "As in `forecast_gates`."}
      - {name: observed_value, description: "As in `forecast_gates`."}
      - {name: min_value, description: "As in `forecast_gates`."}
      - {name: max_value, description: "As in `forecast_gates`."}
      - {name: n, description: "As in `forecast_gates`."}
      - {name: reference_model, description: "As in `forecast_gates`."}
      - {name: verdict, description: "As in `forecast_gates`."}
      - {name: passed, description: "As in `forecast_gates`."}
      - {name: reason, description: "As in `forecast_gates`."}
      - {name: is_newly_failing, description: "Whether the row fails, and did not when the dataset's gates were last judged. Never NULL."}
