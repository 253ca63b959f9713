-- One row per predicted value of the datasets that have a backtest. Their tables may be built from forecast_folds.
{{ config(enabled=forecast_eval.has_dataset('backtested_predictions'), materialized=forecast_eval.input_view()) }}

{{ forecast_eval.stage_predictions(backtested=true) }}
