-- One row per model, subset, revenue type, scheme, horizon and cohort with mature rows, whether or not any has a prediction.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized='view') }}
{%- set layout = forecast_eval.ltv_layout() %}

with horizons as (
    select distinct dataset, horizon, horizon_days, smoothing
    from {{ ref('forecast_eval', 'int_ltv_days') }}
),

by_horizon as (
    select
        sums.dataset,
        sums.model,
        sums.subset,
        sums.rival,
        sums.revenue_type,
        sums.scheme,
        horizons.horizon,
        horizons.horizon_days,
        sums.install_date,
        sums.install_week,
        sums.install_month,
        {%- for column in layout.dimensions.values() %}
        sums.{{ column }},
        {%- endfor %}
        {%- for name in ['n_mature', 'n_rows', 'n_shared', 'predicted', 'reference', 'shared_predicted']
            + (['cost', 'mature_cost'] if forecast_eval.ltv_uses('costs') else []) %}
        {{ forecast_eval.ltv_at_horizon(name, layout.days) }} as {{ 'reference_predicted' if name == 'reference' else name }},
        {%- endfor %}
        {%- for name in ['actual', 'shared_actual'] %}
        {{ forecast_eval.ltv_net_amount(forecast_eval.ltv_at_horizon(name, layout.days)) }} as {{ name }},
        {%- endfor %}
        horizons.smoothing
    from {{ ref('forecast_eval', 'int_ltv_cohort_sums') }} as sums
    inner join horizons on sums.dataset = horizons.dataset
)

select
    *,
    {{ forecast_eval.ltv_cohort_error('actual', 'predicted') }} as cohort_error,
    {{ forecast_eval.ltv_cohort_error('shared_actual', 'reference_predicted') }} as reference_error,
    {{ forecast_eval.ltv_cohort_error('shared_actual', 'shared_predicted') }} as shared_error
from by_horizon
where n_mature > 0
