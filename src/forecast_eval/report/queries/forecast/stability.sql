-- How much the drawn models revise their predictions, at the nearest horizons.
with {{ forecast.drawn() }},

revisions as (
    select stability.*, drawn.slot
    from {{ ref('forecast_stability') }} as stability
    inner join drawn on stability.dataset = drawn.dataset and stability.model = drawn.model
)

{{ steps.first_rows('revisions', 'horizon, slot') }}
