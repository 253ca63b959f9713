-- One row per install, model and revenue type: installs, revenue and predictions brought into the shape of an export.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set actuals = forecast_eval.ltv_per_horizon(['actual'], layout.days) %}
{%- set predictions = forecast_eval.ltv_per_horizon(['predicted'] + (['age'] if forecast_eval.ltv_uses('made_at') else []), layout.days) %}

with predicted_types as (
    select distinct dataset, dim_project, model, revenue_type
    from {{ ref('forecast_eval', 'int_ltv_predictions') }}
    where dim_project is not null
),

models as (
    select
        dataset,
        model,
        count(case when revenue_type = 'all' then 1 end) > 0 as predicts_totals,
        count(case when revenue_type <> 'all' then 1 end) > 0 as predicts_types
    from predicted_types
    group by dataset, model
),

project_types as (
    select dataset, dim_project, revenue_type
    from predicted_types
    union distinct
    select dataset, dim_project, revenue_type
    from {{ ref('forecast_eval', 'int_ltv_revenue') }}
    where status is null
    union distinct
    select dataset, dim_project, 'all' as revenue_type
    from {{ ref('forecast_eval', 'stg_ltv_installs') }}
    where is_usable
),

counted as (
    select
        *,
        count(*) over (partition by dataset, dim_project) = 1 as has_no_types
    from project_types
),

-- A model that predicts by type answers for every type that the project earns or has predictions for. One that
-- predicts totals answers for `all`.
row_types as (
    select
        counted.dataset,
        counted.dim_project,
        models.model,
        counted.revenue_type,
        count(*) over (partition by counted.dataset, counted.dim_project) > 1 as has_siblings
    from counted
    inner join models on counted.dataset = models.dataset
    where case when counted.revenue_type = 'all' then models.predicts_totals or counted.has_no_types else models.predicts_types end
),

totalled as (
    select distinct dataset as totalled_dataset from row_types where revenue_type = 'all'
),

revenue as (
    select dataset, install_id, revenue_type, early_revenue, {{ actuals | join(', ') }}
    from {{ ref('forecast_eval', 'int_ltv_revenue') }}
    where status is null and revenue_type <> 'all'
    union all
    select
        dataset,
        install_id,
        'all' as revenue_type,
        sum(early_revenue) as early_revenue
        {%- for name in actuals %},
        sum({{ name }}) as {{ name }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_revenue') }}
    inner join {{ forecast_eval.few_rows('totalled') }} as totalled on dataset = totalled_dataset
    where status is null
    group by dataset, install_id
)

select
    installs.dataset,
    row_types.model,
    row_types.revenue_type,
    -- Ids are large, and are needed again only to bring an install's rows together.
    case
        when row_types.has_siblings or {{ 'true' if forecast_eval.ltv_uses('costs') else 'false' }}
            then {{ forecast_eval.bytewise(forecast_eval.as_text('installs.install_id')) }}
    end as unit_id,
    installs.install_day,
    installs.last_day,
    {%- for column in layout.inputs.values() %}
    installs.{{ column }},
    {%- endfor %}
    installs.n_rows,
    installs.cost as unit_cost,
    revenue.early_revenue
    {%- for name in actuals %},
    revenue.{{ name }}{% endfor %}
    {%- for name in predictions %},
    predictions.{{ name }}{% endfor %}
from {{ ref('forecast_eval', 'stg_ltv_installs') }} as installs
-- Every usable install has a row type, and the others get no model. A filter would make DuckDB take them for few.
left join {{ forecast_eval.few_rows('row_types') }} as row_types
    on installs.dataset = row_types.dataset and case when installs.is_usable then installs.dim_project end = row_types.dim_project
left join {{ ref('forecast_eval', 'int_ltv_predictions') }} as predictions
    on
        installs.dataset = predictions.dataset
        and installs.install_id = predictions.install_id
        and row_types.revenue_type = predictions.revenue_type
        and row_types.model = predictions.model
        and predictions.status is null
left join revenue
    on installs.dataset = revenue.dataset and installs.install_id = revenue.install_id and row_types.revenue_type = revenue.revenue_type
