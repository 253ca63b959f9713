-- One row per model, revenue type, scheme, horizon and install week or month.
{{ config(enabled=forecast_eval.ltv_uses('periods')) }}

select
    dataset,
    model,
    revenue_type,
    scheme,
    horizon,
    horizon_days,
    case segment when 'install_week' then 'week' else 'month' end as install_period,
    period_start,
    {{ forecast_eval.ltv_score_columns() }}
from {{ ref('forecast_eval', 'int_ltv_scores') }}
where subset = 'own' and period_start is not null and n_cohorts > 0
