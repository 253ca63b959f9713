-- One row per predicted value that the user supplied, with its cutoff and status.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

select * from {{ ref('forecast_eval', 'int_forecast_judged_predictions') }}
{%- if forecast_eval.has_backtested_predictions() %}
union all
select * from {{ ref('forecast_eval', 'int_forecast_judged_backtested_predictions') }}
{%- endif %}
