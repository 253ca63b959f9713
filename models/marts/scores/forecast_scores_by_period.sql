-- One row per model and period, pooled over its rows.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with sums as (
    select * from {{ ref('forecast_eval', 'int_forecast_sums') }}
    where period is not null
)

{{ forecast_eval.pooled_scores('sums', ['period']) }}
