-- One row per scored quantile, with its pinball loss.
{{ config(enabled=forecast_eval.uses_quantiles()) }}

select
    predictions.model_key,
    predictions.series_key,
    predictions.cutoff_index,
    predictions.period_index,
    predictions.quantile_level,
    cast(floor(predictions.quantile_level * 1e6 + 0.5) as integer) as level_millionths,
    predictions.predicted,
    predictions.actual,
    facts.scale_abs,
    (predictions.actual - predictions.predicted)
    * (predictions.quantile_level - case when predictions.actual < predictions.predicted then 1 else 0 end) as pinball_loss
from {{ ref('forecast_eval', 'int_forecast_predictions') }} as predictions
left join {{ forecast_eval.baseline_facts() }} as facts
    on predictions.series_key = facts.series_key and predictions.cutoff = facts.cutoff and predictions.season_step = facts.season_step
where predictions.status = 'scored' and predictions.predicted is not null and predictions.quantile_level is not null
