-- One row per model, series, cutoff and period that was scored.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.mart_view()) }}

select
    models.dataset,
    models.model,
    models.role,
    labels.series_id,
    errors.cutoff,
    errors.period,
    errors.period_index - errors.cutoff_index as horizon,
    errors.fold,
    errors.actual,
    errors.predicted,
    errors.predicted - errors.actual as error,
    {%- if forecast_eval.uses('weight') %}
    errors.weight,
    {%- endif %}
    errors.last_known,
    errors.scale_abs,
    errors.scale_squared
from {{ ref('forecast_eval', 'int_forecast_errors') }} as errors
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on errors.model_key = models.model_key
inner join {{ ref('forecast_eval', 'int_forecast_labels') }} as labels on errors.series_key = labels.series_key
