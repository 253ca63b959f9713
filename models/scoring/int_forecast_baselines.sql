-- One row per point prediction or target, scored or coming, with what each baseline predicts there.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

select
    predictions.*,
    predictions.period_index - predictions.cutoff_index as horizon,
    {%- for name in forecast_eval.baselines_in_use() %}
    {{ forecast_eval.baseline_prediction(name, 'facts', '(predictions.period_index - predictions.cutoff_index)') }} as {{ name }},
    {%- endfor %}
    facts.last_known,
    facts.scale_abs,
    facts.scale_squared
from {{ ref('forecast_eval', 'int_forecast_predictions') }} as predictions
left join {{ forecast_eval.baseline_facts() }} as facts
    on predictions.series_key = facts.series_key and predictions.cutoff = facts.cutoff and predictions.season_step = facts.season_step
where predictions.is_point
