-- The sums behind every score, from one pass over the errors. One row per model, set of baselines that share the rows,
-- and either series or (fold, horizon, period).
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set sums = forecast_eval.score_registry().sums %}
{%- set of_terms = dict(sums) %}

-- Each row's terms are worked out once, for both groupings.
with terms as (
    select
        {%- for name, sum in sums.items() if 'row' in sum %}
        {%- do of_terms.update({name: {'row': name ~ '_term'}}) %}
        {{ forecast_eval.row_term(sum) }} as {{ name }}_term,
        {%- endfor %}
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
    {{ forecast_eval.aggregate_sums(of_terms) }}
from terms
group by grouping sets ((model_key, baseline_set, series_key), (model_key, baseline_set, fold, horizon, period))  -- noqa: PRS
