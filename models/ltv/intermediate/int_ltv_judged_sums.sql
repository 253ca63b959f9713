-- One row per sum of int_ltv_reduced that is judged, with its campaign's tier and its baseline. Its amounts are zero at
-- the horizons that it is too young for or has no prediction for.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized='view') }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set install_time = forecast_eval.from_seconds('install_day * 86400') %}
{#- Doubles add up faster than 64-bit integers, and as exactly. #}
{%- set n_rows = forecast_eval.as_double('sums.n_rows') %}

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
        max(case when horizon_index = {{ slot }} then 1 else 0 end) = 1 as is_mature_{{ slot }},
        max(case when horizon_index = {{ slot }} then growth end) as growth_{{ slot }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_days') }}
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
    from {{ ref('forecast_eval', 'int_ltv_days') }}
),

campaigns as (
    select
        sums.dataset,
        sums.model,
        sums.dim_project,
        sums.dim_campaign,
        -- In millionths, so that the order of addition cannot break a tie.
        floor(coalesce(sum(case when project_types.adds_to_all then sums.early_revenue end), 0) * 1e6 + 0.5) as early_revenue
    from {{ ref('forecast_eval', 'int_ltv_reduced') }} as sums
    inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings on sums.dataset = settings.dataset
    inner join project_types
        on
            sums.dataset = project_types.dataset
            and sums.model = project_types.model
            and sums.dim_project = project_types.dim_project
            and sums.revenue_type = project_types.revenue_type
    where
        sums.family = 'campaign' and sums.dim_campaign <> '(null)'
        and sums.install_day between settings.first_judged_day and least(settings.last_judged_day, settings.complete_day)
    group by sums.dataset, sums.model, sums.dim_project, sums.dim_campaign
),

ranked_campaigns as (
    select
        *,
        percent_rank() over (partition by dataset, model, dim_project order by early_revenue) as percentile
    from campaigns
)

select
    sums.dataset,
    sums.model,
    sums.revenue_type,
    sums.family,
    days.adds_to_all,
    days.install_date,
    days.install_month,
    {%- for column in layout.inputs.values() %}
    sums.{{ column }},
    {%- endfor %}
    case
        when ranked_campaigns.percentile >= 0.75 then '75_and_up'
        when ranked_campaigns.percentile >= 0.5 then '50_to_75'
        when ranked_campaigns.percentile >= 0 then 'under_50'
        else '(null)'
    end as dim_campaign_tier
    {%- for slot in layout.slots %},
    {%- set is_scored = 'days.is_mature_{0} and sums.predicted_{0} is not null'.format(slot) %}
    {%- set has_baseline = 'days.growth_{0} is not null and sums.predicted_{0} is not null'.format(slot) %}
    case when days.is_mature_{{ slot }} then {{ n_rows }} else 0 end as n_mature_{{ slot }},
    case when {{ is_scored }} then {{ n_rows }} else 0 end as n_rows_{{ slot }},
    case when {{ is_scored }} then coalesce(sums.actual_{{ slot }}, 0) else 0 end as actual_{{ slot }},
    case when {{ is_scored }} then sums.predicted_{{ slot }} else 0 end as predicted_{{ slot }},
    case when {{ has_baseline }} then days.growth_{{ slot }} * coalesce(sums.early_revenue, 0) end as baseline_{{ slot }},
    case when {{ has_baseline }} then coalesce(sums.actual_{{ slot }}, 0) end as shared_actual_{{ slot }},
    case when {{ has_baseline }} then sums.predicted_{{ slot }} end as shared_predicted_{{ slot }}{% endfor %}
from {{ ref('forecast_eval', 'int_ltv_reduced') }} as sums
inner join days
    on
        sums.dataset = days.dataset
        and sums.model = days.model
        and sums.dim_project = days.dim_project
        and sums.revenue_type = days.revenue_type
        and sums.install_day = days.install_day
left join ranked_campaigns
    on
        sums.dataset = ranked_campaigns.dataset
        and sums.model = ranked_campaigns.model
        and sums.dim_project = ranked_campaigns.dim_project
        and sums.dim_campaign = ranked_campaigns.dim_campaign
