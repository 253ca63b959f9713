-- One row per model and horizon, pooled over its rows.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with sums as (
    select * from {{ ref('forecast_eval', 'int_forecast_sums') }}
    where horizon is not null
)

{{ forecast_eval.pooled_scores('sums', ['horizon']) }}
