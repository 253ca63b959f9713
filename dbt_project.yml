name: forecast_eval
version: 0.1.0
require-dbt-version: ">=1.11.0"
profile: forecast_eval

model-paths: [models, python_models]
clean-targets: [target]

flags:
  send_anonymous_usage_stats: false

models:
  forecast_eval:
    +materialized: table

# The demo. These are read only when forecast_eval is the root project.
vars:
  forecast_demo_datasets: {}
  ltv_demo_datasets: {}
