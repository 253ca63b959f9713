-- The signals that add most.
with signals as (
    select * from {{ ref('forecast_signals') }}
)

{{ steps.first_rows('signals', 'skill_over_no_signal desc nulls last, model') }}
