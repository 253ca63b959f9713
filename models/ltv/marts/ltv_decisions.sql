-- One row per model, scheme, horizon and cohort that cost money: the call that its prediction gave, and the right one.
{{ config(enabled=forecast_eval.ltv_uses('costs')) }}
{%- set dimensions = forecast_eval.ltv_layout().dimensions %}

with cohorts as (
    select
        paid.*,
        settings.target_roas,
        paid.predicted / paid.cost as predicted_roas,
        paid.actual / paid.cost as actual_roas,
        case when paid.n_shared = paid.n_rows then paid.reference_predicted / paid.cost end as baseline_roas
    from {{ ref('forecast_eval', 'int_ltv_cohorts') }} as paid
    inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings
        on paid.dataset = settings.dataset and paid.horizon_days = settings.horizon_days
    where paid.subset = 'paid' and paid.n_rows > 0 and paid.cost > 1e-9 and settings.target_roas is not null
),

-- The margin keeps rounding from cutting a cohort that is exactly on target.
calls as (
    select
        *
        {%- for name in ['predicted', 'actual', 'baseline'] %},
        case when {{ name }}_roas >= target_roas - 1e-9 then 'keep' when {{ name }}_roas is not null then 'cut' end as {{ name }}_call
        {%- endfor %}
    from cohorts
)

select
    dataset,
    model,
    scheme,
    horizon,
    horizon_days,
    install_date,
    install_month,
    {%- for name, column in dimensions.items() %}
    {{ column }} as {{ forecast_eval.output_name(name) }},
    {%- endfor %}
    cost,
    predicted,
    actual,
    target_roas,
    predicted_roas,
    actual_roas,
    baseline_roas,
    predicted_call,
    actual_call,
    baseline_call,
    predicted_call = actual_call as is_right,
    baseline_call = actual_call as baseline_is_right
from calls
