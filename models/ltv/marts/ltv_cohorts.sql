-- One row per model, revenue type, scheme, horizon and cohort that has a mature row with a prediction.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

select
    dataset,
    model,
    revenue_type,
    scheme,
    horizon,
    horizon_days,
    install_date,
    install_month,
    {%- for name, column in forecast_eval.ltv_layout().dimensions.items() %}
    {{ column }} as {{ forecast_eval.output_name(name) }},
    {%- endfor %}
    n_rows,
    actual,
    predicted,
    cohort_error,
    reference_predicted as baseline,
    shared_actual as actual_on_baseline_rows,
    shared_predicted as predicted_on_baseline_rows
from {{ ref('forecast_eval', 'int_ltv_cohorts') }}
where subset = 'own' and n_rows > 0
