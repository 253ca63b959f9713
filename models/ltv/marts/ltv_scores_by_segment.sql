-- One row per model, revenue type, scheme, horizon and value of each of the scheme's dimensions other than time.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

select
    dataset,
    model,
    revenue_type,
    scheme,
    horizon,
    horizon_days,
    segment,
    segment_value,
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
where segment is not null and n_cohorts > 0
