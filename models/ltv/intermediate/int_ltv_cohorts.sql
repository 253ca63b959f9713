-- One row per model, revenue type, scheme, horizon and cohort with mature rows, whether or not any has a prediction.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized='view') }}
{%- set layout = forecast_eval.ltv_layout() %}

with by_horizon as (
    select
        sums.dataset,
        sums.model,
        sums.revenue_type,
        sums.scheme,
        horizons.horizon,
        horizons.horizon_days,
        sums.install_date,
        sums.install_month,
        {%- for column in layout.dimensions.values() %}
        sums.{{ column }},
        {%- endfor %}
        {%- for name in ['n_mature', 'n_rows', 'predicted', 'baseline', 'shared_predicted'] %}
        {{ forecast_eval.ltv_at_horizon(name, layout.slots) }} as {{ name }},
        {%- endfor %}
        {%- for name in ['actual', 'shared_actual'] %}
        {{ forecast_eval.ltv_net_amount(forecast_eval.ltv_at_horizon(name, layout.slots)) }} as {{ name }},
        {%- endfor %}
        settings.smoothing
    from {{ ref('forecast_eval', 'int_ltv_cohort_sums') }} as sums
    inner join {{ ref('forecast_eval', 'stg_ltv_horizons') }} as horizons on sums.dataset = horizons.dataset
    inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings on sums.dataset = settings.dataset
)

select
    *,
    {{ forecast_eval.ltv_cohort_error('actual', 'predicted') }} as cohort_error,
    {{ forecast_eval.ltv_cohort_error('shared_actual', 'baseline') }} as baseline_error,
    {{ forecast_eval.ltv_cohort_error('shared_actual', 'shared_predicted') }} as shared_error
from by_horizon
where n_mature > 0
