-- One row per row of the user's actuals, in our names and types. Nothing is checked or dropped yet.
-- For an observed dataset, period_index is the date in seconds until int_forecast_observed_periods numbers the dates.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.input_view()) }}

{{ forecast_eval.stage_actuals() }}
