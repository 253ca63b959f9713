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
    {{ forecast_eval.ltv_score_columns() }},
    -- In millionths, so that the order of addition cannot break a tie.
    rank() over (
        partition by dataset, model, revenue_type, scheme, horizon, segment order by floor(money_missed * 1e6 + 0.5) desc
    ) as missed_rank
from {{ ref('forecast_eval', 'int_ltv_scores') }}
where subset = 'own' and segment is not null and period_start is null and n_cohorts > 0
