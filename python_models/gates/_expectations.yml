models:
  - name: forecast_expectations
    description: One row per dataset, suite, table and expectation, as Great Expectations judged it.
    config:
      # A schema file cannot call macros, so this repeats has_expectations().
      enabled: >-
        {{ (true if (
        (var('forecast_datasets', var('forecast_demo_datasets', {}) if project_name == 'forecast_eval' else {}) or {}) | items | list
        + (var('ltv_datasets', var('ltv_demo_datasets', {}) if project_name == 'forecast_eval' else {}) or {}) | items | list
        ) | map('last') | select('mapping') | selectattr('expectations') | list
        and var('forecast_python_models', target.type in ['duckdb', 'forecast_spark'] and dbt_version < '2') | string | lower == 'true' else false) | as_bool }}
    columns:
      - {name: dataset, description: The dataset whose rows were judged.}
      - {name: dataset_type, description: "`forecast` or `ltv`."}
      - {name: suite, description: "`default`, or the path of the suite file as the settings give it."}
      - {name: table_name, description: The table that the suite ran on.}
      - {name: expectation_number, description: "The expectation's place in its suite, from 1."}
      - {name: expectation, description: "Its type, such as `expect_column_values_to_be_between`."}
      - {name: column_name, description: "The columns it reads, joined by commas. NULL for one on the whole table."}
      - {name: arguments, description: "Its arguments, as JSON."}
      - {name: severity, description: "`warn` if the suite marks it `warning` or `info`, otherwise `error`."}
      - {name: n, description: "The rows it judged, after any condition and without the NULLs that it ignores."}
      - name: observed_value
        description: >-
          The number observed. For an expectation on each row, the count of unexpected rows. NULL if what was observed is
          not a number.
      - {name: details, description: "The result from Great Expectations as JSON, with examples of unexpected values."}
      - {name: passed, description: "False if it was not met, raised an error or had no rows to judge. Never NULL."}
      - {name: reason, description: Why it passed or did not.}
