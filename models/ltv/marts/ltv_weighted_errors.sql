-- One row per model, revenue type, scheme and horizon.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

select
    dataset,
    model,
    revenue_type,
    scheme,
    horizon,
    horizon_days,
    {{ forecast_eval.ltv_score_columns() }},
    median_age
from {{ ref('forecast_eval', 'int_ltv_scores') }}
where subset = 'own' and segment is null and n_cohorts > 0
