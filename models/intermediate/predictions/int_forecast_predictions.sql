-- One row per predicted value that the user supplied, with its cutoff and status.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.internal_view()) }}

select * from {{ ref('int_forecast_judged_predictions') }}
{%- if forecast_eval.has_backtested_predictions() %}
union all
select * from {{ ref('int_forecast_judged_backtested_predictions') }}
{%- endif %}
