-- The drawn models' error on total revenue in the newest runs.
with {{ ltv.drawn() }},

{{ ltv.timeline() }},

runs as (
    select history.dataset, history.model, history.revenue_type, history.scheme, history.horizon, history.built_at, history.wape
    from {{ ref('forecast_history') }} as history
    inner join drawn on history.dataset = drawn.dataset and history.model = drawn.model
    inner join timeline
        on history.dataset = timeline.dataset and history.revenue_type = timeline.revenue_type and history.scheme = timeline.scheme
    where history.dataset_type = 'ltv' and history.revenue_type = 'all'
)

{{ steps.first_rows('runs', 'built_at desc', limit=limits.runs, per='dataset, model, horizon') }}
