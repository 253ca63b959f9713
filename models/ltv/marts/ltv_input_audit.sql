-- One row per input, model, revenue type, horizon and status: what became of every input row.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set install_date = forecast_eval.as_text('cast(' ~ forecast_eval.from_seconds('install_day * 86400') ~ ' as date)') %}

with install_days as (
    select
        days.*,
        settings.input
    from {{ ref('forecast_eval', 'int_ltv_days') }} as days
    inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings on days.dataset = settings.dataset
),

outcomes as (
    select
        dataset,
        input,
        model,
        revenue_type,
        horizon_index,
        case when status = 'mature' then 'no_prediction' else status end as status,
        case when status = 'mature' then total_rows - n_predicted else total_rows end as n_rows,
        {{ install_date }} as example
    from install_days

    union all

    select dataset, input, model, revenue_type, horizon_index, 'scored', n_predicted, null
    from install_days
    where status = 'mature'

    union all

    -- Usable installs are among the days above.
    select dataset, input, model, revenue_type, horizon_index, status, n_rows, example
    from {{ ref('forecast_eval', 'int_ltv_reduced') }}
    where status <> 'usable'
),

counted as (
    select
        dataset,
        input,
        model,
        revenue_type,
        horizon_index,
        status,
        cast(sum(n_rows) as bigint) as n_rows,
        min(example) as example
    from outcomes
    where outcomes.n_rows > 0
    group by dataset, input, model, revenue_type, horizon_index, status
)

select
    counted.dataset,
    counted.input,
    counted.model,
    counted.revenue_type,
    horizons.horizon,
    horizons.horizon_days,
    counted.status,
    counted.n_rows,
    counted.example
from counted
left join {{ ref('forecast_eval', 'stg_ltv_horizons') }} as horizons on counted.dataset = horizons.dataset and counted.horizon_index = horizons.horizon_index
