-- One row per install and revenue type that has revenue, with its sum up to each horizon. This is the only pass over
-- the events, so those that do not count are kept too, under their status.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set horizons = forecast_eval.ltv_layout().days %}

with events as (
    select
        revenue.dataset,
        revenue.install_id,
        revenue.revenue_type,
        revenue.amount,
        revenue.problem,
        installs.dim_project,
        revenue.revenue_day - installs.install_day as age,
        -- The last day that the event shows to be whole. A feed with times of day may have stopped in the middle of one.
        case
            when revenue.revenue_day > revenue.complete_day or revenue.status is not null then null
            when revenue.revenue_day < revenue.complete_day and revenue.revenue_seconds > revenue.revenue_day * 86400
                then revenue.revenue_day - 1
            else revenue.revenue_day
        end as whole_day,
        case
            when revenue.status is not null then revenue.status
            when installs.install_day is null then 'unknown_id'
            when revenue.revenue_day < installs.install_day then 'before_install'
            when revenue.revenue_day > revenue.complete_day then 'after_complete_through'
            when revenue.revenue_day - installs.install_day >= revenue.longest_days then 'after_last_horizon'
        end as status
    from {{ ref('forecast_eval', 'stg_ltv_revenue') }} as revenue
    left join {{ ref('forecast_eval', 'stg_ltv_installs') }} as installs
        on revenue.dataset = installs.dataset and revenue.install_id = installs.install_id and installs.is_usable
)

select
    dataset,
    dim_project,
    revenue_type,
    status,
    problem,
    -- Where a status is routine, its events share one row. As keys, texts cost far less than as aggregates.
    case when status is null or status not like 'after%' then install_id end as install_id,
    'revenue' as input,
    count(*) as n_rows,
    min(whole_day) as oldest_day,
    max(whole_day) as newest_day,
    sum(case when age < {{ forecast_eval.ltv_early_days() }} then amount end) as early_revenue
    {%- for days in horizons %},
    sum(case when age < {{ days }} then amount end) as actual_{{ days }}{% endfor %}
from events
group by 1, 2, 3, 4, 5, 6
{%- if forecast_eval.ltv_uses('predictions_for_export') %}

union all

select
    dataset, dim_project, revenue_type, status, problem, unit_id, 'export', n_input_rows, null, null, early_revenue
    {%- for days in horizons %}, actual_{{ days }}{% endfor %}
from {{ ref('forecast_eval', 'stg_ltv_exports') }}
where model is null and status is null
{%- endif %}
