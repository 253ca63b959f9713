-- One row per install and revenue type that has revenue, with its sum up to each horizon. This is the only pass over
-- the events, so those that do not count are kept too, under their status.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set slots = forecast_eval.ltv_layout().slots %}

with installs as (
    select
        dataset,
        install_id,
        install_day,
        dim_project
    from {{ ref('forecast_eval', 'stg_ltv_installs') }}
    where install_day is not null
),

events as (
    select
        revenue.dataset,
        revenue.install_id,
        revenue.revenue_type,
        revenue.amount,
        installs.dim_project,
        revenue.revenue_day - installs.install_day as age,
        {%- for slot in slots %}
        settings.days_{{ slot }},
        {%- endfor %}
        case
            when revenue.status is not null then revenue.status
            when installs.install_day is null then 'unknown_id'
            when revenue.revenue_day < installs.install_day then 'before_install'
            when revenue.revenue_day > settings.complete_day then 'after_complete_through'
            when revenue.revenue_day - installs.install_day >= greatest(settings.longest_days, {{ forecast_eval.ltv_early_days() }})
                then 'after_last_horizon'
        end as status
    from {{ ref('forecast_eval', 'stg_ltv_revenue') }} as revenue
    inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings on revenue.dataset = settings.dataset
    left join installs on revenue.dataset = installs.dataset and revenue.install_id = installs.install_id
)

select
    dataset,
    dim_project,
    revenue_type,
    status,
    -- Where a status is routine, its events share one row. As keys, texts cost far less than as aggregates.
    case when status is null or status not like 'after%' then install_id end as install_id,
    count(*) as n_rows,
    sum(case when age < {{ forecast_eval.ltv_early_days() }} then amount end) as early_revenue
    {%- for slot in slots %},
    sum(case when age < days_{{ slot }} then amount end) as actual_{{ slot }}{% endfor %}
from events
group by 1, 2, 3, 4, 5
