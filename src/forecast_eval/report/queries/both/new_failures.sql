-- The gates that began to fail in the newest run.
with failures as (
    select gates.*
    from {{ ref('forecast_gate_history') }} as gates
    inner join {{ ref('forecast_runs') }} as runs
        on gates.run_id = runs.run_id and gates.dataset_type = runs.dataset_type and gates.dataset = runs.dataset
    where gates.dataset_type = '{{ side }}' and runs.is_latest and gates.is_newly_failing
)

{{ steps.first_rows('failures', 'severity, description, model, revenue_type, scheme, horizon, slice_value') }}
