-- One row per prediction of a benchmark, superseded ones included, with when the next one replaced it.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='ephemeral') }}

{%- set in_order = 'over (partition by models.model_key, series_key, period_index order by cutoff_index, made_at nulls first)' %}

select
    models.model_key,
    min(case when made_at is null then 0 else 1 end) over (partition by models.model_key, series_key, period_index) = 1 as is_dated,
    predictions.series_key,
    predictions.period_index,
    predictions.cutoff_index,
    predictions.made_at,
    lead(predictions.cutoff_index) {{ in_order }} as replaced_at_cutoff_index,
    lead(predictions.made_at) {{ in_order }} as replaced_at,
    predictions.value
from {{ ref('forecast_eval', 'int_forecast_predictions') }} as predictions
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models
    on predictions.dataset_key = models.dataset_key and predictions.model = models.model
where
    models.role = 'benchmark' and predictions.is_point and predictions.is_distinct
    and predictions.status in ('scored', 'superseded', 'excluded', 'pending')
