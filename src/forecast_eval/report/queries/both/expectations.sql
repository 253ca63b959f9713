-- The expectations, failures first.
with expectations as (
    select
        dataset, suite, table_name, expectation_number, expectation, column_name, severity, observed_value, passed, reason,
        {{ steps.failure_counts() }}
    from {{ ref('forecast_expectations') }}
    where dataset_type = '{{ side }}'
)

{{ steps.first_rows('expectations', 'passed, severity, suite, table_name, expectation_number') }}
