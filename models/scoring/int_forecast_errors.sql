-- One row per scored point prediction or target, with each baseline's prediction beside it, and the champion's where that
-- is a baseline or the row's own model. `column_set` has each prediction on one row only.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

{%- set baselines = forecast_eval.baselines_in_use() %}

with errors as (
    select
        scored.*,
    {%- if forecast_eval.has_dataset('models') %}
        choices.champion_key,
        choices.model_key as chosen_key,
        case when choices.model_key = scored.model_key then scored.predicted
            else {{ forecast_eval.column_with_bit('choices.column_bit', baselines) }} end as champion,
        scored.is_target or choices.model_key = scored.model_key as counts_champion
    from {{ ref('forecast_eval', 'int_forecast_baselines') }} as scored
    left join {{ ref('forecast_eval', 'int_forecast_choices') }} as choices
        on scored.series_key = choices.series_key and scored.cutoff = choices.cutoff and not choices.is_newest
    {%- else %}
        {{ forecast_eval.as_double('null') }} as champion,
        false as counts_champion
    from {{ ref('forecast_eval', 'int_forecast_baselines') }} as scored
    {%- endif %}
    where scored.status = 'scored'
)

select
    *,
    {{ forecast_eval.column_set(baselines) }} as baseline_set,
    {{ forecast_eval.column_set(['predicted']) }}
    + case when counts_champion then {{ forecast_eval.column_set(['champion']) }} else 0 end
    + case when is_target then {{ forecast_eval.column_set(baselines) }} else 0 end as column_set
from errors
