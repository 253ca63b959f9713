-- One row per input, model, series and cutoff of the datasets that have a backtest.
-- The checks run here, so that `dbt retry` reads a mended input again.
{{ config(
    enabled=forecast_eval.has_dataset('backtested_predictions'),
    post_hook="{{ forecast_eval.stop_on_forecast_problems(forecast_eval.prediction_problems(this, backtested=true)) }}") }}
{{ forecast_eval.restage_predictions(backtested=true) }}

{{ forecast_eval.profile_predictions(ref('forecast_eval', 'int_forecast_backtested_placed_predictions')) }}
