-- One row per model and series, pooled over its rows.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with sums as (
    select
        sums.*,
        labels.series_id
    from {{ ref('forecast_eval', 'int_forecast_sums') }} as sums
    inner join {{ ref('forecast_eval', 'int_forecast_labels') }} as labels on sums.series_key = labels.series_key
)

{{ forecast_eval.pooled_scores('sums', ['series_id']) }}
