-- One row per install, model and revenue type: installs, revenue and predictions brought into the shape of an export.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized='ephemeral') }}
{%- set layout = forecast_eval.ltv_layout() %}

with predictions as (
    select
        dataset,
        install_id,
        model,
        revenue_type
        {%- for slot in layout.slots %},
        predicted_{{ slot }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_predictions') }}
    where status is null
    union all
    select
        dataset,
        install_id,
        model,
        revenue_type
        {%- for slot in layout.slots %},
        max(case when horizon_index = {{ slot }} then predicted end) as predicted_{{ slot }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_contested_predictions') }}
    where status is null
    group by dataset, install_id, model, revenue_type
),

datasets_with_totals as (
    select distinct dataset
    from {{ ref('forecast_eval', 'int_ltv_row_types') }}
    where revenue_type = 'all'
),

revenue as (
    select
        dataset,
        install_id,
        revenue_type,
        early_revenue
        {%- for slot in layout.slots %},
        actual_{{ slot }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_revenue') }}
    where status is null and revenue_type <> 'all'
    union all
    select
        by_type.dataset,
        by_type.install_id,
        'all' as revenue_type,
        sum(by_type.early_revenue) as early_revenue
        {%- for slot in layout.slots %},
        sum(by_type.actual_{{ slot }}) as actual_{{ slot }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_revenue') }} as by_type
    inner join datasets_with_totals on by_type.dataset = datasets_with_totals.dataset
    where by_type.status is null
    group by by_type.dataset, by_type.install_id
)

select
    installs.dataset,
    row_types.model,
    row_types.revenue_type,
    installs.install_day,
    {%- for column in layout.inputs.values() %}
    installs.{{ column }},
    {%- endfor %}
    revenue.early_revenue
    {%- for slot in layout.slots %},
    revenue.actual_{{ slot }},
    predictions.predicted_{{ slot }}{% endfor %}
from {{ ref('forecast_eval', 'stg_ltv_installs') }} as installs
-- Every install has a row type. A left join tells the planner so.
left join {{ forecast_eval.few_rows(ref('forecast_eval', 'int_ltv_row_types')) }} as row_types
    on installs.dataset = row_types.dataset and installs.dim_project = row_types.dim_project
left join predictions
    on
        installs.dataset = predictions.dataset
        and installs.install_id = predictions.install_id
        and row_types.revenue_type = predictions.revenue_type
        and row_types.model = predictions.model
left join revenue
    on installs.dataset = revenue.dataset and installs.install_id = revenue.install_id and row_types.revenue_type = revenue.revenue_type
where installs.status is null
