-- One row per scored prediction of every model that is not a baseline, with the baselines beside it.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.internal_view()) }}

select * from {{ ref('int_forecast_entries') }}
union all
select * from {{ ref('int_forecast_champion_entries') }}
