-- One row per predicted value of the datasets that have no backtest, with its cutoff and status.
-- The check reads: {{ ref('forecast_eval', 'stg_forecast_inputs') }}, {{ ref('forecast_eval', 'stg_forecast_actuals_profile') }}
{{ config(enabled=forecast_eval.has_forecasts(), post_hook='{{ forecast_eval.check_predictions(this) }}') }}

{{ forecast_eval.judge_predictions(ref('forecast_eval', 'stg_forecast_predictions')) }}
