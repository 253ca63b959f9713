-- Warns of predictions that go unscored for want of an actual, and of an input whose predictions are all late.
-- forecast_input_audit has an example of each.
{{ config(enabled=forecast_eval.has_forecasts(), severity='warn') }}

select
    dataset,
    input,
    status,
    n_rows,
    example
from (
    select
        *,
        count(*) over (partition by dataset, input) as n_statuses
    from {{ ref('forecast_input_audit') }}
    where input like 'predictions%' and status <> 'missing_value'
) as audit
where status in ('no_actual', 'unknown_series') or status = 'late' and n_statuses = 1
