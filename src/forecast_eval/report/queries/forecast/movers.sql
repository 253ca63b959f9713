-- The series that moved the lead's pooled wape most, and how far all of them moved it.
with {{ forecast.drawn() }},

movers as (
    select
        monitor.dataset, monitor.series_id, monitor.contribution,
        sum(monitor.contribution) over (partition by monitor.dataset) as total_change
    from {{ ref('forecast_monitor') }} as monitor
    inner join drawn on monitor.dataset = drawn.dataset and monitor.model = drawn.model and drawn.slot = 1
    where monitor.contribution is not null
)

{{ steps.first_rows('movers', 'abs(contribution) desc, series_id', limit=limits.short_list) }}
