-- One row per project, model and revenue type that the project's installs are judged on. A model that predicts by type
-- answers for every type that the project earns or has predictions for; one that predicts totals answers for `all`.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

with predicted_types as (
    select distinct
        dataset,
        dim_project,
        model,
        revenue_type
    from {{ ref('forecast_eval', 'int_ltv_predictions') }}
    where status is null or status = 'contested'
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
    select
        dataset,
        dim_project,
        revenue_type
    from predicted_types
    union distinct
    select
        dataset,
        dim_project,
        revenue_type
    from {{ ref('forecast_eval', 'int_ltv_revenue') }}
    where status is null
    union distinct
    select
        dataset,
        dim_project,
        'all' as revenue_type
    from {{ ref('forecast_eval', 'stg_ltv_installs') }}
    where status is null
),

counted as (
    select
        *,
        count(*) over (partition by dataset, dim_project) = 1 as has_no_types
    from project_types
)

select
    counted.dataset,
    counted.dim_project,
    models.model,
    counted.revenue_type
from counted
inner join models on counted.dataset = models.dataset
where case when counted.revenue_type = 'all' then models.predicts_totals or counted.has_no_types else models.predicts_types end
