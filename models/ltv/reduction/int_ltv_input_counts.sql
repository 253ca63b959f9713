-- One row per input, model, revenue type, horizon and status: how many installs, events and predictions it has.
-- `conflicting` describes two predictions that cannot both stand.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set slots = forecast_eval.ltv_layout().slots %}
{%- set no_text, no_horizon = forecast_eval.as_text('null'), 'cast(null as integer)' %}
{%- set id = forecast_eval.bytewise(forecast_eval.as_text('install_id')) %}

with by_status as (
    select
        dataset,
        model,
        revenue_type,
        horizon_index,
        status,
        sum(n_rows) as n_rows,
        min(case when status is not null then coalesce(unknown_horizon, {{ id }}) end) as example
        {%- for slot in slots %},
        count(predicted_{{ slot }}) as n_rows_{{ slot }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_predictions') }}
    group by dataset, model, revenue_type, horizon_index, status
),

predictions as (
    select dataset, model, revenue_type, horizon_index, status, n_rows, example, {{ no_text }} as conflicting
    from by_status
    where status <> 'contested'

    union all

    select
        by_status.dataset, model, revenue_type, horizons.horizon_index, status,
        {{ forecast_eval.ltv_at_horizon('n_rows', slots, 'horizons.horizon_index') }}, null, null
    from by_status
    inner join {{ ref('forecast_eval', 'stg_ltv_horizons') }} as horizons on by_status.dataset = horizons.dataset
    where status is null

    union all

    select dataset, model, revenue_type, horizon_index, status, 1, case when status is not null then {{ id }} end, conflicting
    from {{ ref('forecast_eval', 'int_ltv_contested_predictions') }}
)

select
    dataset,
    'predictions' as input,
    model,
    revenue_type,
    horizon_index,
    coalesce(status, 'matched') as status,
    sum(n_rows) as n_rows,
    min(example) as example,
    min(conflicting) as conflicting
from predictions
where predictions.n_rows > 0
group by dataset, model, revenue_type, horizon_index, predictions.status

union all

select
    dataset, 'revenue', {{ no_text }}, revenue_type, {{ no_horizon }}, coalesce(status, 'counted'), sum(n_rows),
    min(case when status is not null then {{ id }} end), {{ no_text }}
from {{ ref('forecast_eval', 'int_ltv_revenue') }}
group by dataset, revenue_type, status

union all

select
    dataset, 'installs', {{ no_text }}, {{ no_text }}, {{ no_horizon }}, coalesce(status, 'usable'), count(*),
    {{ forecast_eval.as_text('min(install_id)') }}, {{ no_text }}
from {{ ref('forecast_eval', 'stg_ltv_installs') }}
group by dataset, status

union all

select dataset, 'export', model, {{ no_text }}, {{ no_horizon }}, 'missing_date', count(*), {{ no_text }}, {{ no_text }}
from {{ ref('forecast_eval', 'stg_ltv_exports') }}
where install_day is null
group by dataset, model
