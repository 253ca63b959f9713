-- One row per model, revenue type, scheme and cohort, with the sums of its mature rows in columns per horizon.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set install_time = forecast_eval.from_seconds('install_day * 86400') %}

with days as (
    select
        dataset,
        model,
        dim_project,
        revenue_type,
        install_day,
        cast({{ install_time }} as date) as install_date,
        cast({{ forecast_eval.snap_to_period(install_time, {'months': 1, 'seconds': 0, 'offset': 0}) }} as date) as install_month
        {%- for slot in layout.slots %},
        max(case when horizon_index = {{ slot }} then 1 else 0 end) as is_mature_{{ slot }},
        max(case when horizon_index = {{ slot }} then growth end) as growth_{{ slot }}
        {%- endfor %}
    from {{ ref('int_ltv_days') }}
    where status = 'mature'
    group by dataset, model, dim_project, revenue_type, install_day
),

project_types as (
    select distinct
        dataset,
        model,
        dim_project,
        revenue_type
    from {{ ref('int_ltv_days') }}
),

-- The types add up to `all`, unless the project brings totals of its own.
parts_of_all as (
    select
        *,
        revenue_type = 'all'
        or count(case when revenue_type = 'all' then 1 end) over (partition by dataset, model, dim_project) = 0 as adds_to_all
    from project_types
),

campaigns as (
    select
        cells.dataset,
        cells.model,
        cells.dim_project,
        cells.dim_campaign,
        -- In millionths, so that the order of addition cannot break a tie.
        floor(sum(case when parts_of_all.adds_to_all then cells.total_early_revenue else 0 end) * 1e6 + 0.5) as early_revenue
    from {{ ref('int_ltv_cells') }} as cells
    inner join {{ ref('stg_ltv_settings') }} as settings on cells.dataset = settings.dataset
    inner join parts_of_all
        on
            cells.dataset = parts_of_all.dataset
            and cells.model = parts_of_all.model
            and cells.dim_project = parts_of_all.dim_project
            and cells.revenue_type = parts_of_all.revenue_type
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
),

mature_cells as (
    select
        cells.dataset,
        cells.model,
        cells.revenue_type,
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
        case when cells.n_rows_{{ slot }} > 0 then days.growth_{{ slot }} * cells.early_revenue_{{ slot }} end as baseline_{{ slot }}
        {%- endfor %}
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
),

-- Where each cell goes: to the schemes of its own type, and to every scheme of `all`.
destinations as (
    select
        schemes.*,
        parts_of_all.model,
        parts_of_all.dim_project,
        parts_of_all.revenue_type,
        parts_of_all.revenue_type as judged_as
    from parts_of_all
    inner join {{ ref('stg_ltv_schemes') }} as schemes on parts_of_all.dataset = schemes.dataset
    where not case parts_of_all.revenue_type
        when 'iap' then schemes.skips_iap
        when 'ads' then schemes.skips_ads
        when 'subscription' then schemes.skips_subscription
        else parts_of_all.revenue_type = 'all'
    end
    union all
    select
        schemes.*,
        parts_of_all.model,
        parts_of_all.dim_project,
        parts_of_all.revenue_type,
        'all' as judged_as
    from parts_of_all
    inner join {{ ref('stg_ltv_schemes') }} as schemes on parts_of_all.dataset = schemes.dataset
    where parts_of_all.adds_to_all
)

select
    cells.dataset,
    cells.model,
    destinations.judged_as,
    destinations.scheme,
    case when destinations.by_date then cells.install_date end as cohort_date,
    case when destinations.by_date or destinations.by_month then cells.install_month end as cohort_month
    {%- for column in layout.dimensions.values() %},
    case when destinations.by_dimension_{{ loop.index }} then cells.{{ column }} end as {{ column }}
    {%- endfor %}
    {%- for slot in layout.slots %},
    cast(sum(cells.n_mature_{{ slot }}) as bigint) as n_mature_{{ slot }},
    cast(sum(cells.n_rows_{{ slot }}) as bigint) as n_rows_{{ slot }},
    sum(cells.actual_{{ slot }}) as actual_{{ slot }},
    sum(cells.predicted_{{ slot }}) as predicted_{{ slot }},
    sum(cells.baseline_{{ slot }}) as baseline_{{ slot }},
    sum(case when cells.baseline_{{ slot }} is not null then cells.actual_{{ slot }} end) as shared_actual_{{ slot }},
    sum(case when cells.baseline_{{ slot }} is not null then cells.predicted_{{ slot }} end) as shared_predicted_{{ slot }}
    {%- endfor %}
from mature_cells as cells
inner join destinations
    on
        cells.dataset = destinations.dataset
        and cells.model = destinations.model
        and cells.dim_project = destinations.dim_project
        and cells.revenue_type = destinations.revenue_type
group by {{ range(1, 7 + layout.dimensions | length) | join(', ') }}
