-- One row per model, subset, revenue type, scheme and cohort, with the sums of its mature rows in columns per horizon.
-- The reference is the rival in a `shared` subset and the baseline in the others; `shared` sums are over the rows that have one.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set has_rivals, has_costs = forecast_eval.ltv_uses('rivals'), forecast_eval.ltv_uses('costs') %}
{%- set cuts = dict({'install_date': 'by_date', 'install_week': 'by_date', 'install_month': 'by_month'}, **layout.flags) %}
{%- set sums = forecast_eval.ltv_per_horizon(['n_mature', 'n_rows', 'n_shared', 'actual', 'predicted', 'reference', 'shared_actual',
    'shared_predicted'] + (['cost', 'mature_cost'] if has_costs else []), layout.days) %}
{#- Doubles add up faster than 64-bit integers, and as exactly. #}
{%- set n_rows = forecast_eval.as_double('sums.n_rows') %}

-- Maturity and growth are the same for every model that has the revenue type.
with days as (
    select
        dataset,
        dim_project,
        revenue_type,
        install_day,
        {{ forecast_eval.ltv_date('install_day') }} as install_date,
        case when install_period <> 'month' then {{ forecast_eval.ltv_date(forecast_eval.ltv_week_start('install_day')) }} end
            as install_week,
        {{ forecast_eval.ltv_date(forecast_eval.ltv_month_start('install_day')) }} as install_month
        {%- for days in layout.days %},
        count(case when horizon_days = {{ days }} and status = 'mature' then 1 end) > 0 as is_mature_{{ days }},
        max(case when horizon_days = {{ days }} and status = 'mature' then growth end) as growth_{{ days }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_days') }}
    where status <> 'outside_period' and install_day <= reached_day
    group by dataset, dim_project, revenue_type, install_day, install_period
),

dated as (
    select
        sums.*,
        days.install_date,
        days.install_week,
        days.install_month
        {%- for days in layout.days %},
        days.is_mature_{{ days }},
        days.growth_{{ days }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_sums') }} as sums
    inner join days
        on
            sums.dataset = days.dataset
            and sums.dim_project = days.dim_project
            and sums.revenue_type = days.revenue_type
            and sums.install_day = days.install_day
),

campaigns as (
    select
        dataset,
        model,
        dim_project,
        dim_campaign,
        -- In millionths, so that the order of addition cannot break a tie.
        floor(coalesce(sum(case when adds_to_all then early_revenue end), 0) * 1e6 + 0.5) as early_revenue
    from dated
    where subset = 'own' and family = 'campaign' and dim_campaign <> '(null)'
    group by dataset, model, dim_project, dim_campaign
),

ranked_campaigns as (
    select
        *,
        percent_rank() over (partition by dataset, model, dim_project order by early_revenue) as percentile
    from campaigns
),

-- Amounts are zero at the horizons that a sum is too young for or has no prediction for.
judged as (
    select
        sums.dataset,
        sums.model,
        sums.subset,
        sums.rival,
        sums.revenue_type,
        sums.family,
        sums.adds_to_all,
        sums.install_date,
        sums.install_week,
        sums.install_month,
        {%- for column in layout.inputs.values() %}
        sums.{{ column }},
        {%- endfor %}
        case
            when ranked_campaigns.percentile >= 0.75 then '75_and_up'
            when ranked_campaigns.percentile >= 0.5 then '50_to_75'
            when ranked_campaigns.percentile >= 0 then 'under_50'
            else '(null)'
        end as dim_campaign_tier
        {%- for days in layout.days %},
        {%- set is_scored = 'is_mature_{0} and predicted_{0} is not null'.format(days) %}
        {%- set is_shared = is_scored ~ " and (subset = 'shared' or growth_{0} is not null)".format(days) %}
        {%- set baseline = 'growth_{0} * coalesce(sums.early_revenue, 0)'.format(days) %}
        case when is_mature_{{ days }} then {{ n_rows }} else 0 end as n_mature_{{ days }},
        case when {{ is_scored }} then {{ n_rows }} else 0 end as n_rows_{{ days }},
        case when {{ is_scored }} then coalesce(actual_{{ days }}, 0) else 0 end as actual_{{ days }},
        case when {{ is_scored }} then predicted_{{ days }} else 0 end as predicted_{{ days }},
        {%- if has_costs %}
        case when {{ is_scored }} then cost else 0 end as cost_{{ days }},
        case when is_mature_{{ days }} then cost else 0 end as mature_cost_{{ days }},
        {%- endif %}
        case when {{ is_shared }} then {{ n_rows }} else 0 end as n_shared_{{ days }},
        case when {{ is_shared }} then {{ 'coalesce(rival_{}, {})'.format(days, baseline) if has_rivals else baseline }} end
            as reference_{{ days }},
        case when {{ is_shared }} then coalesce(actual_{{ days }}, 0) end as shared_actual_{{ days }},
        case when {{ is_shared }} then predicted_{{ days }} end as shared_predicted_{{ days }}{% endfor %}
    from dated as sums
    left join ranked_campaigns
        on
            sums.dataset = ranked_campaigns.dataset
            and sums.model = ranked_campaigns.model
            and sums.dim_project = ranked_campaigns.dim_project
            and sums.dim_campaign = ranked_campaigns.dim_campaign
),

-- A row goes to the schemes of its own revenue type, and again to those of `all`.
destinations as (
    select
        schemes.*,
        copies.is_all
    from {{ ref('forecast_eval', 'stg_ltv_schemes') }} as schemes
    cross join (
        select true as is_all
        union all
        select false as is_all
    ) as copies
)

select
    judged.dataset,
    judged.model,
    judged.subset,
    judged.rival,
    case when destinations.is_all then 'all' else judged.revenue_type end as revenue_type,
    destinations.scheme
    {%- for column, flag in cuts.items() %},
    case when destinations.{{ flag }} then judged.{{ column }} end as {{ column }}
    {%- endfor %}
    {%- for name in sums %},
    {{ ('cast(sum({}) as bigint)' if name.startswith('n_') else 'sum({})').format('judged.' ~ name) }} as {{ name }}{% endfor %}
from judged
inner join destinations on judged.dataset = destinations.dataset and judged.family = destinations.family
where
    case
        when judged.subset = 'paid' then destinations.is_all and destinations.has_costs
        when destinations.is_all then judged.adds_to_all
        when judged.revenue_type = 'iap' then not destinations.skips_iap
        when judged.revenue_type = 'ads' then not destinations.skips_ads
        when judged.revenue_type = 'subscription' then not destinations.skips_subscription
        else judged.revenue_type <> 'all'
    end
group by {{ range(1, 7 + cuts | length) | join(', ') }}
