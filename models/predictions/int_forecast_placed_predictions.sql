-- One row per predicted value of the datasets that have no backtest, with its cutoff, its actual and its status.
{{ config(enabled=forecast_eval.has_dataset('other_predictions'), materialized=forecast_eval.input_view()) }}

{{ forecast_eval.place_predictions(ref('forecast_eval', 'stg_forecast_predictions'), backtested=false) }}
