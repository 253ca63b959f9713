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
    {{ forecast_eval.ltv_score_columns() }}
from {{ ref('forecast_eval', 'int_ltv_scores') }}
where segment is not null and n_cohorts > 0
