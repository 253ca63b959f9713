-- One row per row of the user's actuals, with what became of it.
{{ config(enabled=forecast_eval.has_forecasts(), materialized=forecast_eval.internal_view()) }}

{%- set columns = 'actuals.dataset_key, actuals.series_id, actuals.period_index, actuals.period_at, actuals.value, actuals.weight' %}
{%- set restated = forecast_eval.dataset_keys('known_at') %}

with dated as (
    select
        {{ columns }},
        settings.scores_latest,
        coalesce(actuals.known_at, case
            when settings.is_observed then {{ forecast_eval.day_start('actuals.period_at', 1) }}
            else {{ forecast_eval.period_start('actuals.period_index + 1', 'settings.period') }}
        end) as known_at,
        -- A restatement replaces a period or, where finer rows are aggregated, one of those.
        case when settings.aggregate is not null then actuals.period_at end as finer_period
    from {{ ref('stg_forecast_actuals') }} as actuals
    inner join {{ ref('int_forecast_datasets') }} as settings on actuals.dataset_key = settings.dataset_key
    where actuals.dataset_key in ({{ restated }})
),

vintages as (
    {%- set same_value = 'over (partition by dataset_key, series_id, period_index, finer_period)' %}
    select
        {{ columns }},
        known_at,
        known_at = min(case when value is not null then known_at end) {{ same_value }} as is_history,
        known_at = case
            when scores_latest then max(case when value is not null then known_at end) {{ same_value }}
            else min(case when value is not null then known_at end) {{ same_value }}
        end as is_scored
    from dated as actuals

    union all

    select
        {{ columns }},
        known_at,
        true as is_history,
        true as is_scored
    from {{ ref('stg_forecast_actuals') }} as actuals
    where dataset_key not in ({{ restated }})
)

select
    series.series_key,
    vintages.*,
    vintages.value is null or vintages.period_index is null as is_missing,
    vintages.period_index > settings.last_whole_index as is_pending
from vintages
inner join {{ ref('int_forecast_datasets') }} as settings on vintages.dataset_key = settings.dataset_key
left join {{ ref('int_forecast_series') }} as series
    on vintages.dataset_key = series.dataset_key and vintages.series_id = series.series_id
