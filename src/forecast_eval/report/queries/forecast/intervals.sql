-- The central intervals, widest first.
with intervals as (
    select * from {{ ref('forecast_intervals') }}
)

{{ steps.first_rows('intervals', 'interval_level desc, model') }}
