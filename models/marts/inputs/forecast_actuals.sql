-- One row per series and whole period with an actual: the input after aggregation, restatements and zero filling.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.mart_view()) }}

select
    series.dataset,
    series.series_id,
    {{ forecast_eval.dataset_series_id('series.dataset', 'series.series_id') }} as dataset_series_id,
    actuals.period,
    actuals.value as first_published,
    {{ forecast_eval.scored_actual() }} as actual
from {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
inner join {{ ref('forecast_eval', 'int_forecast_series') }} as series on actuals.series_key = series.series_key
