-- Every scheme cuts up the same rows, and the scores repeat their totals. Returns the horizons at which any total differs.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set keys = 'dataset, model, revenue_type, horizon' %}
{%- set tables = forecast_eval.tables_to_test(['ltv_cohorts', 'ltv_weighted_errors', 'ltv_scores_by_segment']) %}

{% if tables -%}
with totals as (
    {%- for table in tables %}
    select
        {{ keys }},
        sum(n_rows) as n_rows,
        coalesce(sum(actual), 0) as actual,
        coalesce(sum(predicted), 0) as predicted,
        coalesce(sum(abs(actual) + abs(predicted)), 0) as magnitude
    from {{ ref('forecast_eval', table) }}
    group by {{ keys }}, scheme{{ ', segment' if table == 'ltv_scores_by_segment' }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select {{ keys }}
from totals
group by {{ keys }}
having
    max(n_rows) <> min(n_rows)
    or max(actual) - min(actual) > 1e-6 + 1e-9 * max(magnitude)
    or max(predicted) - min(predicted) > 1e-6 + 1e-9 * max(magnitude)
{%- else %}
{{ forecast_eval.no_failures() }}
{%- endif %}
