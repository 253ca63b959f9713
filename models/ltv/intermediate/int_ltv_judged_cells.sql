-- One row per finest cohort that is judged, with its campaign's tier and its baseline. Its sums are zero at the horizons
-- that it is too young for.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized=forecast_eval.internal_view()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set install_time = forecast_eval.from_seconds('install_day * 86400') %}

with days as (
    select
        dataset,
        model,
        dim_project,
        revenue_type,
        install_day,
        adds_to_all,
        cast({{ install_time }} as date) as install_date,
        cast({{ forecast_eval.snap_to_period(install_time, {'months': 1, 'seconds': 0, 'offset': 0}) }} as date) as install_month
        {%- for slot in layout.slots %},
        max(case when horizon_index = {{ slot }} then 1 else 0 end) as is_mature_{{ slot }},
        max(case when horizon_index = {{ slot }} then growth end) as growth_{{ slot }}{% endfor %}
    from {{ ref('int_ltv_days') }}
    where status = 'mature'
    group by dataset, model, dim_project, revenue_type, install_day, adds_to_all
),

project_types as (
    select distinct
        dataset,
        model,
        dim_project,
        revenue_type,
        adds_to_all
    from {{ ref('int_ltv_days') }}
),

campaigns as (
    select
        cells.dataset,
        cells.model,
        cells.dim_project,
        cells.dim_campaign,
        -- In millionths, so that the order of addition cannot break a tie.
        floor(sum(case when project_types.adds_to_all then cells.total_early_revenue else 0 end) * 1e6 + 0.5) as early_revenue
    from {{ ref('int_ltv_cells') }} as cells
    inner join {{ ref('stg_ltv_settings') }} as settings on cells.dataset = settings.dataset
    inner join project_types
        on
            cells.dataset = project_types.dataset
            and cells.model = project_types.model
            and cells.dim_project = project_types.dim_project
            and cells.revenue_type = project_types.revenue_type
    where
        cells.dim_campaign <> '(null)'
        and cells.install_day between settings.first_judged_day and least(settings.last_judged_day, settings.complete_day)
    group by cells.dataset, cells.model, cells.dim_project, cells.dim_campaign
),

ranked_campaigns as (
    select
        *,
        percent_rank() over (partition by dataset, model, dim_project order by early_revenue) as percentile
    from campaigns
)

select
    cells.dataset,
    cells.model,
    cells.revenue_type,
    days.adds_to_all,
    days.install_date,
    days.install_month,
    {%- for column in layout.inputs.values() %}
    cells.{{ column }},
    {%- endfor %}
    case
        when ranked_campaigns.percentile >= 0.75 then '75_and_up'
        when ranked_campaigns.percentile >= 0.5 then '50_to_75'
        when ranked_campaigns.percentile >= 0 then 'under_50'
        else '(null)'
    end as dim_campaign_tier
    {%- for slot in layout.slots %},
    days.is_mature_{{ slot }} * cells.total_rows as n_mature_{{ slot }},
    days.is_mature_{{ slot }} * cells.n_rows_{{ slot }} as n_rows_{{ slot }},
    days.is_mature_{{ slot }} * cells.actual_{{ slot }} as actual_{{ slot }},
    days.is_mature_{{ slot }} * cells.predicted_{{ slot }} as predicted_{{ slot }},
    {%- set has_baseline = 'cells.n_rows_{0} > 0 and days.growth_{0} is not null'.format(slot) %}
    case when {{ has_baseline }} then days.growth_{{ slot }} * cells.early_revenue_{{ slot }} end as baseline_{{ slot }},
    case when {{ has_baseline }} then cells.actual_{{ slot }} end as shared_actual_{{ slot }},
    case when {{ has_baseline }} then cells.predicted_{{ slot }} end as shared_predicted_{{ slot }}{% endfor %}
from {{ ref('int_ltv_cells') }} as cells
inner join days
    on
        cells.dataset = days.dataset
        and cells.model = days.model
        and cells.dim_project = days.dim_project
        and cells.revenue_type = days.revenue_type
        and cells.install_day = days.install_day
left join ranked_campaigns
    on
        cells.dataset = ranked_campaigns.dataset
        and cells.model = ranked_campaigns.model
        and cells.dim_project = ranked_campaigns.dim_project
        and cells.dim_campaign = ranked_campaigns.dim_campaign
