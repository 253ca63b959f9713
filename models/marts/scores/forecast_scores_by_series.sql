-- One row per model and series, pooled over its rows.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with sums as (
    select
        sums.*,
        series.series_id
    from {{ ref('forecast_eval', 'int_forecast_sums') }} as sums
    inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on sums.series_key = series.series_key
)

{{ forecast_eval.pooled_scores('sums', ['series_id']) }}
