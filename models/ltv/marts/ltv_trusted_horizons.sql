-- One row per model, revenue type and scheme: the longest horizon up to which the error stays within tolerance, on enough evidence.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set keys = 'dataset, model, revenue_type, scheme' %}

-- wape is never below the weighted error, and also counts what was predicted for cohorts that earned nothing.
-- The margins keep rounding from failing a value that equals its limit.
with judged as (
    select
        errors.*,
        settings.tolerance,
        case
            when errors.wape is null or errors.wape > settings.tolerance + 1e-12 then 'error'
            when errors.n_cohorts < settings.min_cohorts then 'too_few_cohorts'
            when errors.coverage < settings.min_coverage - 1e-12 then 'low_coverage'
        end as fault
    from {{ ref('forecast_eval', 'ltv_weighted_errors') }} as errors
    inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings
        on errors.dataset = settings.dataset and errors.horizon_days = settings.horizon_days
),

with_first_faults as (
    select
        *,
        min(case when fault is not null then horizon_days end) over (partition by {{ keys }}) as stopped_days,
        min(case when fault = 'error' then horizon_days end) over (partition by {{ keys }}) as failed_days
    from judged
),

with_last_success as (
    select
        *,
        max(case when stopped_days is null or horizon_days < stopped_days then horizon_days end)
            over (partition by {{ keys }}) as trusted_days
    from with_first_faults
)

select
    {{ keys }},
    tolerance,
    max(case when horizon_days = trusted_days then horizon end) as trusted_horizon,
    max(trusted_days) as trusted_horizon_days,
    {%- for name in ['weighted_error', 'wape', 'bias_ratio', 'coverage', 'n_cohorts', 'median_age'] %}
    max(case when horizon_days = trusted_days then {{ name }} end) as {{ name }},
    {%- endfor %}
    max(case when horizon_days = stopped_days then horizon end) as stopped_at_horizon,
    max(case when horizon_days = stopped_days then fault end) as stopped_by,
    max(case when horizon_days = failed_days then horizon end) as first_failed_horizon,
    max(case when horizon_days = failed_days then weighted_error end) as first_failed_error,
    max(case when horizon_days = failed_days then wape end) as first_failed_wape
from with_last_success
group by {{ keys }}, tolerance
