-- One row per input, model, revenue type, horizon and status: what became of every input row.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set slots = forecast_eval.ltv_layout().slots %}
{%- set no_text, no_horizon = forecast_eval.as_text('null'), 'cast(null as integer)' %}

with install_days as (
    select
        days.*,
        settings.input
    from {{ ref('int_ltv_days') }} as days
    inner join {{ ref('stg_ltv_settings') }} as settings on days.dataset = settings.dataset
),

settled_predictions as (
    select
        dataset,
        model,
        revenue_type
        {%- for slot in slots %},
        count(predicted_{{ slot }}) as n_rows_{{ slot }}{% endfor %}
    from {{ ref('int_ltv_predictions') }}
    where status is null
    group by dataset, model, revenue_type
),

{%- set install_date = forecast_eval.as_text('cast(' ~ forecast_eval.from_seconds('install_day * 86400') ~ ' as date)') %}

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
    select
        dataset,
        input,
        model,
        revenue_type,
        horizon_index,
        'scored' as status,
        n_predicted as n_rows,
        {{ no_text }} as example
    from install_days
    where status = 'mature'
    union all
    select
        dataset,
        'installs' as input,
        {{ no_text }} as model,
        {{ no_text }} as revenue_type,
        {{ no_horizon }} as horizon_index,
        status,
        1 as n_rows,
        install_id as example
    from {{ ref('stg_ltv_installs') }}
    where status is not null
    union all
    select
        dataset,
        'export' as input,
        model,
        {{ no_text }} as revenue_type,
        {{ no_horizon }} as horizon_index,
        'missing_date' as status,
        1 as n_rows,
        {{ no_text }} as example
    from {{ ref('stg_ltv_exports') }}
    where install_day is null
    union all
    select
        dataset,
        'revenue' as input,
        {{ no_text }} as model,
        revenue_type,
        {{ no_horizon }} as horizon_index,
        coalesce(status, 'counted') as status,
        n_rows,
        case when status is not null then install_id end as example
    from {{ ref('int_ltv_revenue') }}
    union all
    select
        dataset,
        'predictions' as input,
        model,
        revenue_type,
        horizon_index,
        status,
        n_rows,
        coalesce(unknown_horizon, install_id) as example
    from {{ ref('int_ltv_predictions') }}
    where status <> 'contested'
    union all
    select
        dataset,
        'predictions' as input,
        model,
        revenue_type,
        horizon_index,
        coalesce(status, 'matched') as status,
        1 as n_rows,
        case when status is not null then install_id end as example
    from {{ ref('int_ltv_contested_predictions') }}
    union all
    select
        settled_predictions.dataset,
        'predictions' as input,
        model,
        revenue_type,
        horizon_index,
        'matched' as status,
        {{ forecast_eval.ltv_at_horizon('n_rows', slots) }} as n_rows,
        {{ no_text }} as example
    from settled_predictions
    inner join {{ ref('stg_ltv_horizons') }} as horizons on settled_predictions.dataset = horizons.dataset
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
left join {{ ref('stg_ltv_horizons') }} as horizons on counted.dataset = horizons.dataset and counted.horizon_index = horizons.horizon_index
