-- One row per fitted model, series, cutoff and period: its prediction, or the error that kept it from making one.
{{ config(enabled=forecast_eval.uses('forecasters', 'signals'), materialized='view') }}

{%- set tables = {'forecasters': 'int_forecast_forecasters', 'signals': 'int_forecast_regressions'} %}
{%- for setting, name in tables.items() if forecast_eval.uses(setting) %}

select
    dataset_key,
    model,
    series_key,
    cutoff_index,
    period_index,
    predicted,
    error
from {{ ref('forecast_eval', name) }}
{{ 'union all' if not loop.last }}
{%- endfor %}
