-- The lead's series that have a finding in the recent window, the costliest first.
with {{ forecast.drawn() }},

found as (
    select monitor.*
    from {{ ref('forecast_monitor') }} as monitor
    inner join drawn on monitor.dataset = drawn.dataset and monitor.model = drawn.model and drawn.slot = 1
    where monitor.finding is not null
)

{{ steps.first_rows('found', 'priority nulls last, series_id', limit=limits.short_list) }}
