-- One row per prediction of a forecaster or a signal model.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

{{ forecast_eval.literal_rows(
    {'dataset_key': 'integer', 'model': 'text', 'series_key': 'integer', 'cutoff_index': 'bigint', 'period_index': 'bigint', 'predicted': 'double'},
    []) }}
