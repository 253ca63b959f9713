-- Returns the errors that are negative, NaN or infinite, or NULL although there is revenue to measure against.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set scores = ['weighted_error', 'wape', 'baseline_error', 'error_on_baseline_rows'] %}

{% for table in forecast_eval.tables_to_test(['ltv_cohorts', 'ltv_weighted_errors', 'ltv_scores_by_segment']) -%}
{%- set errors = ['cohort_error'] if table == 'ltv_cohorts' else scores -%}
select
    '{{ table }}' as failing_table,
    dataset,
    model,
    revenue_type,
    scheme,
    horizon
from {{ ref('forecast_eval', table) }}
where
    not coalesce(abs(actual) < 1.7e308 and abs(predicted) < 1.7e308, false)
    or ({{ errors[0] }} is null and actual <> 0)
    {%- for error in errors %}
    or not ({{ error }} >= 0 and {{ error }} < 1.7e308)
    {%- endfor %}
{%- if not loop.last %}
union all
{% endif %}
{%- else %}
{{ forecast_eval.no_failures() }}
{%- endfor %}
