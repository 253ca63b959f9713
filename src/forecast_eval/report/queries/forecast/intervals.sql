-- The central intervals, widest first.
{% import 'steps.sql' as steps with context %}
with intervals as (
    select * from {{ ref('forecast_intervals') }}
)

{{ steps.first_rows('intervals', 'interval_level desc, model') }}
