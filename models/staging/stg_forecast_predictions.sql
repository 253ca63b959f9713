-- One row per predicted value of the datasets that have no backtest.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

{{ forecast_eval.stage_predictions(backtested=false) }}
