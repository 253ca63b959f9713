-- One row per input, model, revenue type, horizon and status: what became of every input row.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

with outcomes as (
    select
        dataset,
        input,
        model,
        revenue_type,
        horizon_days,
        case when status = 'mature' then 'no_prediction' else status end as status,
        case when status = 'mature' then total_rows - n_predicted else total_rows end as n_rows,
        {{ forecast_eval.as_text(forecast_eval.ltv_date('install_day')) }} as example,
        reached_day
    from {{ ref('forecast_eval', 'int_ltv_days') }}

    union all

    select dataset, input, model, revenue_type, horizon_days, 'scored', n_predicted, null, reached_day
    from {{ ref('forecast_eval', 'int_ltv_days') }}
    where status = 'mature'

    union all

    -- Usable installs, and what an export says that they earned, are among the days above.
    select dataset, input, model, revenue_type, horizon_days, status, n_rows, example, null
    from {{ forecast_eval.without_skipped(ref('forecast_eval', 'int_ltv_rows'), 'ltv', ['ltv']) }} as counts
    where status not in ('usable', 'earned')
),

counted as (
    select
        dataset,
        input,
        model,
        revenue_type,
        horizon_days,
        status,
        cast(sum(n_rows) as bigint) as n_rows,
        min(example) as example,
        min(reached_day) as reached_day
    from outcomes
    where outcomes.n_rows > 0
    group by dataset, input, model, revenue_type, horizon_days, status
)

select
    counted.dataset,
    counted.input,
    counted.model,
    counted.revenue_type,
    settings.horizon,
    counted.horizon_days,
    counted.status,
    counted.n_rows,
    counted.example,
    {{ forecast_eval.ltv_date('counted.reached_day') }} as complete_through
from counted
left join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings
    on counted.dataset = settings.dataset and counted.horizon_days = settings.horizon_days
