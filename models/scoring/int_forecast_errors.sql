-- One row per scored point prediction or target, with each baseline's prediction and the champion's beside it.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

{%- set baselines = forecast_eval.baselines_in_use() %}

with
{%- if forecast_eval.has_dataset('models') %}
choices as (
    select * from {{ ref('forecast_eval', 'int_forecast_choices') }}
    where not is_newest
),

-- A row may stand beside another model's prediction only where targets are rows of their own.
chosen as (
    select predictions.series_key, predictions.cutoff, predictions.period, predictions.predicted, predictions.made_at
    from {{ ref('forecast_eval', 'int_forecast_predictions') }} as predictions
    inner join {{ ref('forecast_eval', 'int_forecast_choices') }} as choices
        on predictions.series_key = choices.series_key and predictions.cutoff = choices.cutoff and predictions.model_key = choices.model_key
    where not predictions.is_target and predictions.status = 'scored' and predictions.is_point and not choices.is_newest
),
{% endif %}
errors as (
    select
        scored.*,
    {%- if forecast_eval.has_dataset('models') %}
        choices.champion_key,
        case
            when choices.model_key = scored.model_key then scored.predicted
            when choices.column_bit = 1 then chosen.predicted
            else {{ forecast_eval.column_with_bit('choices.column_bit', baselines) }}
        end as champion,
        case when choices.model_key = scored.model_key then scored.made_at else chosen.made_at end as champion_made_at
    from {{ ref('forecast_eval', 'int_forecast_baselines') }} as scored
    left join choices on scored.series_key = choices.series_key and scored.cutoff = choices.cutoff
    left join chosen on scored.series_key = chosen.series_key and scored.cutoff = chosen.cutoff and scored.period = chosen.period
    {%- else %}
        {{ forecast_eval.as_double('null') }} as champion
    from {{ ref('forecast_eval', 'int_forecast_baselines') }} as scored
    {%- endif %}
    where scored.status = 'scored'
)

select
    *,
    {{ forecast_eval.column_set(baselines) }} as baseline_set,
    {{ forecast_eval.column_set(['predicted']) }} + case when is_target then {{ forecast_eval.column_set(['champion'] + baselines) }} else 0 end as column_set
from errors
