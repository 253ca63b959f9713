-- The gates, failures first.
with gates as (
    select gates.*, {{ steps.failure_counts() }}
    from {{ ref('forecast_gates') }} as gates
    where dataset_type = '{{ side }}'
)

{{ steps.first_rows('gates', 'passed, severity, gate, model, revenue_type, scheme, horizon, slice_value') }}
