-- One row per dataset: its settings, and how far its data is whole.
{{ config(enabled=forecast_eval.has_forecasts()) }}
{{ forecast_eval.stop_on_problems(forecast_eval.actuals_problems()) }}

with extents as (
    select
        dataset_key,
        min(first_at) as first_at,
        max(last_value_at) as last_at
    from {{ ref('forecast_eval', 'stg_forecast_actuals_profile') }}
    group by dataset_key
),

-- Finer rows may stop partway through a period, so they vouch for no more than the day of the newest.
bounded as (
    select
        settings.*,
        extents.first_at,
        extents.last_at,
        case
            when settings.aggregate is null or settings.is_complete_until_given then settings.complete_until
            else least(settings.complete_until, {{ forecast_eval.day_start('extents.last_at', 1) }})
        end as whole_until
    from {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings
    inner join extents on settings.dataset_key = extents.dataset_key
),

indexed as (
    select
        *,
        {{ forecast_eval.period_index('whole_until', 'period') }} - 1 as last_whole_index,
        {{ forecast_eval.period_index('last_at', 'period') }} as newest_index
    from bounded
)

select
    *,
    case when is_complete_until_given then last_whole_index else least(last_whole_index, newest_index) end as last_filled_index
from indexed
