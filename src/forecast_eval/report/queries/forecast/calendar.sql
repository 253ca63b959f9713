-- Each dataset's periods, and the span in which its lead was scored.
with {{ forecast.drawn() }},

spans as (
    select scores.dataset, min(scores.period) as first_scored, max(scores.period) as last_scored
    from {{ ref('forecast_scores_by_period') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model and drawn.slot = 1
    group by scores.dataset
)

select
    settings.dataset, settings.frequency, settings.timezone, spans.first_scored, spans.last_scored,
    case when not settings.is_observed and settings.period_seconds between 1 and 86399 then 1 else 0 end as has_clock
from {{ ref('stg_forecast_settings') }} as settings
left join spans on settings.dataset = spans.dataset
