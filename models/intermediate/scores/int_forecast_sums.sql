-- The sums behind every score, from one pass over the errors. One row per model, set of baselines that share the rows,
-- and either series or (fold, horizon, period).
{{ config(enabled=forecast_eval.has_forecasts()) }}

with errors as (
    select
        *,
        period_index - cutoff_index as horizon
    from {{ ref('int_forecast_errors') }}
)

select
    model_key,
    baseline_set,
    series_key,
    fold,
    horizon,
    period,
    {{ forecast_eval.aggregate_sums(forecast_eval.score_registry().sums) }}
from errors
group by grouping sets ((model_key, baseline_set, series_key), (model_key, baseline_set, fold, horizon, period))  -- noqa: PRS
