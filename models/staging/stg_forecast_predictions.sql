-- One row per predicted value of the datasets that have no backtest.
{{ config(enabled=forecast_eval.has_dataset('other_predictions'), materialized=forecast_eval.input_view()) }}

{{ forecast_eval.stage_predictions(backtested=false) }}
