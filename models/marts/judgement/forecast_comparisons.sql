-- One row per model and reference, on the rows that both have.
{{ config(enabled=forecast_eval.has_forecasts()) }}

select
    dataset,
    model,
    role,
    reference_model,
    reference_role,
    {{ forecast_eval.comparison_columns() }}
from {{ ref('forecast_eval', 'int_forecast_comparisons') }}
where horizon = 0
