-- One row per scored prediction of every model that is not a baseline, with the baselines beside it.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

select * from {{ ref('forecast_eval', 'int_forecast_entries') }}
union all
select * from {{ ref('forecast_eval', 'int_forecast_champion_entries') }}
