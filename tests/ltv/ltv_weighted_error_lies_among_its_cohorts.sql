-- Returns the weighted errors that lie outside their cohorts' least and greatest error, or that count other cohorts.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set keys = ['dataset', 'model', 'revenue_type', 'scheme', 'horizon'] %}

{% if forecast_eval.tables_to_test(['ltv_cohorts', 'ltv_weighted_errors']) | length == 2 -%}
with cohorts as (
    select
        {{ keys | join(', ') }},
        count(*) as n_cohorts,
        min(case when actual <> 0 then cohort_error end) as least_error,
        max(case when actual <> 0 then cohort_error end) as greatest_error
    from {{ ref('forecast_eval', 'ltv_cohorts') }}
    group by {{ keys | join(', ') }}
)

select
    {%- for key in keys %}
    coalesce(errors.{{ key }}, cohorts.{{ key }}) as {{ key }},
    {%- endfor %}
    errors.weighted_error,
    cohorts.least_error,
    cohorts.greatest_error
from {{ ref('forecast_eval', 'ltv_weighted_errors') }} as errors
full outer join cohorts
    on
        errors.dataset = cohorts.dataset
        and errors.model = cohorts.model
        and errors.revenue_type = cohorts.revenue_type
        and errors.scheme = cohorts.scheme
        and errors.horizon = cohorts.horizon
where
    coalesce(errors.n_cohorts, -1) <> coalesce(cohorts.n_cohorts, 0)
    or (errors.weighted_error is null) <> (cohorts.least_error is null)
    or errors.weighted_error not between cohorts.least_error * (1 - 1e-9) and cohorts.greatest_error * (1 + 1e-9)
{%- else %}
{{ forecast_eval.no_failures() }}
{%- endif %}
