-- One row per model and reference, on the rows that both have.
{{ config(enabled=forecast_eval.has_forecasts()) }}

select
    dataset,
    model,
    role,
    reference_model,
    reference_role,
    {{ forecast_eval.comparison_columns() }}
from {{ forecast_eval.optional_ref('int_forecast_comparisons') }} as comparisons
where horizon is null
