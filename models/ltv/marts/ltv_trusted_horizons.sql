-- One row per model, revenue type and scheme: the longest horizon up to which the weighted error stays within tolerance.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set keys = 'dataset, model, revenue_type, scheme' %}

with judged as (
    select
        errors.*,
        settings.tolerance,
        -- An undefined error earns no trust. The margin keeps rounding from failing an error that equals the tolerance.
        coalesce(errors.weighted_error <= settings.tolerance + 1e-12, false) as holds
    from {{ ref('forecast_eval', 'ltv_weighted_errors') }} as errors
    inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings on errors.dataset = settings.dataset
),

with_first_failure as (
    select
        *,
        min(case when not holds then horizon_days end) over (partition by {{ keys }}) as failed_days
    from judged
),

with_last_success as (
    select
        *,
        max(case when failed_days is null or horizon_days < failed_days then horizon_days end)
            over (partition by {{ keys }}) as trusted_days
    from with_first_failure
)

select
    {{ keys }},
    tolerance,
    max(case when horizon_days = trusted_days then horizon end) as trusted_horizon,
    max(trusted_days) as trusted_horizon_days,
    {%- for name in ['weighted_error', 'wape', 'bias_ratio', 'coverage', 'n_cohorts'] %}
    max(case when horizon_days = trusted_days then {{ name }} end) as {{ name }},
    {%- endfor %}
    max(case when horizon_days = failed_days then horizon end) as first_failed_horizon,
    max(case when horizon_days = failed_days then weighted_error end) as first_failed_error
from with_last_success
group by {{ keys }}, tolerance
