-- The gates, failures first.
{% import 'steps.sql' as steps with context %}
with gates as (
    select gates.*, count(case when not passed then 1 end) over (partition by dataset) as n_failed
    from {{ ref('forecast_gates') }} as gates
    where dataset_type = '{{ side }}'
)

{{ steps.first_rows('gates', 'passed, severity, gate, model, revenue_type, scheme, horizon, slice_value') }}
