-- One row per model, revenue type, scheme and horizon.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

select
    dataset,
    model,
    revenue_type,
    scheme,
    horizon,
    horizon_days,
    n_cohorts,
    n_rows,
    coverage,
    actual,
    predicted,
    weighted_error,
    wape,
    bias_ratio,
    baseline_error,
    error_on_baseline_rows
from {{ ref('int_ltv_scores') }}
where segment is null and n_cohorts > 0
