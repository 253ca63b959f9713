-- One row per row of the user's actuals, with what became of it.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

{%- set columns = 'actuals.dataset_key, actuals.series_id, actuals.period_index, actuals.period_at, actuals.value, actuals.weight' %}
{%- set restated = forecast_eval.dataset_keys('known_at') %}

with ended as (
    select
        {{ columns }},
        actuals.known_at,
        settings.scores_latest,
        settings.aggregate is not null as is_finer,
        repeated.dataset_key is not null as is_in_repeated_hour,
        case
            when settings.is_observed then {{ forecast_eval.observed_period_end(forecast_eval.from_seconds('actuals.period_index')) }}
            else {{ forecast_eval.period_start('actuals.period_index + 1', 'settings.period') }}
        end as period_end
    from {{ ref('forecast_eval', 'stg_forecast_actuals') }} as actuals
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on actuals.dataset_key = settings.dataset_key
    left join {{ forecast_eval.optional_ref('int_forecast_clock_changes') }} as repeated
        on actuals.dataset_key = repeated.dataset_key and actuals.period_index = repeated.period_index and repeated.is_repeated
    where actuals.dataset_key in ({{ restated }})
),

-- A restatement replaces a period or, where finer rows are aggregated, one of those.
restatements as (
    {%- set same_value = 'over (partition by dataset_key, series_id, period_index, case when is_finer then period_at end)' %}
    select
        *,
        min(case when value is not null then coalesce(known_at, period_end) end) {{ same_value }} as first_known_at,
        max(case when value is not null then coalesce(known_at, period_end) end) {{ same_value }} as last_known_at,
        is_in_repeated_hour and count(value) {{ same_value }} = 2 as is_one_of_two_passes
    from ended
),

vintages as (
    select
        {{ columns }},
        -- A total of finer rows is not known before its period is over.
        case when is_finer and actuals.known_at < period_end then period_end else coalesce(actuals.known_at, period_end) end as known_at,
        is_one_of_two_passes or coalesce(actuals.known_at, period_end) = first_known_at as is_history,
        is_one_of_two_passes
        or coalesce(actuals.known_at, period_end) = case when scores_latest then last_known_at else first_known_at end as is_scored
    from restatements as actuals

    union all

    select
        {{ columns }},
        known_at,
        true as is_history,
        true as is_scored
    from {{ ref('forecast_eval', 'stg_forecast_actuals') }} as actuals
    where dataset_key not in ({{ restated }})
)

select
    series.series_key,
    series.may_repeat,
    vintages.*,
    vintages.value is null or vintages.period_index is null as is_missing,
    vintages.period_index > settings.last_whole_index as is_pending
from vintages
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on vintages.dataset_key = settings.dataset_key
inner join {{ ref('forecast_eval', 'int_forecast_profile') }} as series
    on vintages.dataset_key = series.dataset_key and vintages.series_id = series.series_id
