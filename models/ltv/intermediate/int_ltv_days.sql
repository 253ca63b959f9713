-- One row per model, project, revenue type, install day and horizon: whether that day is judged, and the baseline's
-- growth from early revenue to the horizon, as seen in the installs that were mature when the day's early window closed.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set slots = forecast_eval.ltv_layout().slots %}
{%- set early_days = forecast_eval.ltv_early_days() %}
{{ forecast_eval.stop_on_problems(forecast_eval.ltv_matching_problems()) }}

-- Each family holds every row, so any one gives the totals.
with one_family as (
    select
        dataset as family_dataset,
        max(family) as family
    from {{ ref('forecast_eval', 'stg_ltv_schemes') }}
    group by dataset
),

by_day as (
    select
        dataset,
        model,
        dim_project,
        revenue_type,
        install_day,
        sum(n_rows) as total_rows,
        coalesce(sum(early_revenue), 0) as total_early_revenue
        {%- for slot in slots %},
        coalesce(sum(actual_{{ slot }}), 0) as total_actual_{{ slot }},
        sum(case when predicted_{{ slot }} is null then 0 else n_rows end) as n_rows_{{ slot }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_reduced') }} as sums
    inner join one_family on sums.dataset = one_family.family_dataset and sums.family = one_family.family
    group by dataset, model, dim_project, revenue_type, install_day
),

days as (
    select
        by_day.dataset,
        by_day.model,
        by_day.dim_project,
        by_day.revenue_type,
        by_day.install_day,
        horizons.horizon_index,
        horizons.horizon_days,
        by_day.total_rows,
        by_day.total_early_revenue,
        {{ forecast_eval.ltv_at_horizon('total_actual', slots) }} as total_actual,
        {{ forecast_eval.ltv_at_horizon('n_rows', slots) }} as n_predicted
    from by_day
    inner join {{ ref('forecast_eval', 'stg_ltv_horizons') }} as horizons on by_day.dataset = horizons.dataset
),

-- Each install day is on the timeline twice: it asks for a growth when its early window closes, and adds to the history
-- when its horizon does.
timeline as (
    select
        *,
        true as asks,
        install_day + {{ early_days }} as closes_on
    from days
    union all
    select
        *,
        false as asks,
        install_day + horizon_days as closes_on
    from days
),

{%- set so_far = 'partition by dataset, model, dim_project, revenue_type, horizon_index'
    ~ ' order by closes_on, asks rows unbounded preceding' %}

history as (
    select
        *,
        sum(case when not asks then total_actual end) over ({{ so_far }}) as past_actual,
        sum(case when not asks then total_early_revenue end) over ({{ so_far }}) as past_early_revenue
    from timeline
)

select
    history.dataset,
    history.model,
    history.dim_project,
    history.revenue_type,
    history.install_day,
    history.horizon_index,
    history.total_rows,
    history.n_predicted,
    -- The types add up to `all`, unless the project brings totals of its own.
    history.revenue_type = 'all'
    or count(case when history.revenue_type = 'all' then 1 end) over (partition by history.dataset, history.model, history.dim_project) = 0
        as adds_to_all,
    case
        when history.install_day not between settings.first_judged_day and settings.last_judged_day then 'outside_period'
        when history.install_day + history.horizon_days - 1 > settings.complete_day then 'immature'
        else 'mature'
    end as status,
    -- Within the early window the baseline would know the answer.
    case
        when history.horizon_days > {{ early_days }} and {{ forecast_eval.ltv_net_amount('history.past_early_revenue') }} > 0
            then history.past_actual / history.past_early_revenue
    end as growth
from history
inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings on history.dataset = settings.dataset
where history.asks
