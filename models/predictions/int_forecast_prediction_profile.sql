-- One row per input, model, series and cutoff of the datasets that have no backtest.
-- The checks run here, so that `dbt retry` reads a mended input again.
{{ config(
    enabled=forecast_eval.has_dataset('other_predictions'),
    post_hook="{{ forecast_eval.stop_on_forecast_problems(forecast_eval.prediction_problems(this, backtested=false)) }}") }}
{{ forecast_eval.restage_predictions(backtested=false) }}

{{ forecast_eval.profile_predictions(ref('forecast_eval', 'int_forecast_placed_predictions')) }}
