-- The signals that add most.
{% import 'steps.sql' as steps with context %}
with signals as (
    select * from {{ ref('forecast_signals') }}
)

{{ steps.first_rows('signals', 'skill_over_no_signal desc nulls last, model') }}
