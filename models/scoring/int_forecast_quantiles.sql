-- One row per scored quantile, with its pinball loss.
{{ config(enabled=forecast_eval.uses_quantiles()) }}

select
    models.model_key,
    predictions.series_key,
    predictions.cutoff_index,
    predictions.period_index,
    predictions.quantile_level,
    cast(floor(predictions.quantile_level * 1e6 + 0.5) as integer) as level_millionths,
    predictions.value as predicted,
    exam.actual,
    exam.scale_abs,
    (exam.actual - predictions.value)
    * (predictions.quantile_level - case when exam.actual < predictions.value then 1 else 0 end) as pinball_loss
from {{ ref('forecast_eval', 'int_forecast_predictions') }} as predictions
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models
    on predictions.dataset_key = models.dataset_key and predictions.model = models.model
inner join {{ ref('forecast_eval', 'int_forecast_exam') }} as exam
    on predictions.series_key = exam.series_key and predictions.cutoff_index = exam.cutoff_index
        and predictions.period_index = exam.period_index
where predictions.status = 'scored' and predictions.is_distinct and predictions.quantile_level is not null
