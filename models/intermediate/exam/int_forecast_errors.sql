-- One row per scored prediction of every model.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.internal_view()) }}

select model_key, predicted, {{ forecast_eval.exam_columns() }}
from {{ ref('int_forecast_candidates') }}

union all

select model_key, predicted, {{ forecast_eval.exam_columns() }}
from {{ ref('int_forecast_champion_entries') }}
