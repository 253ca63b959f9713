-- One row per prediction of a forecaster or a signal model.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

{%- if forecast_eval.uses('forecasters', 'signals') %}
{{ forecast_eval.stop_on_problems(forecast_eval.fitting_problems()) }}

select
    dataset_key,
    model,
    series_key,
    cutoff_index,
    period_index,
    predicted
from {{ ref('forecast_eval', 'int_forecast_attempts') }}
where predicted is not null
{%- else %}

{{ forecast_eval.literal_rows(
    {'dataset_key': 'integer', 'model': 'text', 'series_key': 'integer', 'cutoff_index': 'bigint', 'period_index': 'bigint',
        'predicted': 'double'},
    []) }}
{%- endif %}
