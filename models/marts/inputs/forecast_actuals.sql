-- One row per series and whole period with an actual: the input after aggregation, restatements and zero filling.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.mart_view()) }}

select
    spans.dataset,
    spans.series_id,
    {{ forecast_eval.series_period('actuals.period_index', 'spans', 'observed') }} as period,
    actuals.value as first_published,
    coalesce(actuals.restated_value, actuals.value) as actual
from {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on actuals.series_key = spans.series_key
left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as observed
    on actuals.series_key = observed.series_key and actuals.period_index = observed.period_index
