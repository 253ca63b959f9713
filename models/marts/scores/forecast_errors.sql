-- One row per model, series, cutoff and period that was scored.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.mart_view()) }}

select
    models.dataset,
    models.model,
    models.role,
    series.series_id,
    {{ forecast_eval.dataset_series_id('models.dataset', 'series.series_id') }} as dataset_series_id,
    errors.cutoff,
    errors.period,
    errors.horizon,
    errors.fold,
    errors.made_at,
    errors.actual,
    errors.predicted,
    errors.predicted - errors.actual as error,
    {%- if forecast_eval.uses('weight') %}
    errors.weight,
    {%- endif %}
    errors.last_known,
    errors.scale_abs,
    errors.scale_squared
from ({{ forecast_eval.every_error() }}) as errors
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on errors.model_key = models.model_key
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on errors.series_key = series.series_key
