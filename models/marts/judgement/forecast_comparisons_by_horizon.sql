-- One row per model, reference and horizon, on the rows that both have.
{{ config(enabled=forecast_eval.has_forecasts()) }}

select
    dataset,
    model,
    role,
    reference_model,
    reference_role,
    horizon,
    {{ forecast_eval.comparison_columns() }}
from {{ ref('forecast_eval', 'int_forecast_comparisons') }}
where horizon > 0
