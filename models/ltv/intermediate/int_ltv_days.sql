-- One row per model, project, revenue type, install day and horizon: whether that day is judged, and the baseline's
-- growth from early revenue to the horizon, as seen in the installs that were mature when the day's early window closed.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set horizons = forecast_eval.ltv_layout().days %}
{%- set early_days = forecast_eval.ltv_early_days() %}

with settings as (
    select * from {{ ref('forecast_eval', 'stg_ltv_settings') }}
),

-- An export shows how far it reaches by its newest installs, and events by their own dates.
feeds as (
    select
        counts.dataset,
        counts.dim_project,
        counts.revenue_type,
        max(coalesce(counts.newest_day, counts.install_day)) as newest_day,
        min(counts.input) = 'export'
        or sum(counts.n_rows) >= greatest(30, max(counts.newest_day) - min(counts.oldest_day)) as is_steady
    from {{ ref('forecast_eval', 'int_ltv_rows') }} as counts
    inner join (select distinct dataset, complete_day from settings) as ends on counts.dataset = ends.dataset
    where
        counts.newest_day is not null
        or counts.input = 'export' and counts.dim_project is not null and counts.install_day <= ends.complete_day
    group by counts.dataset, counts.dim_project, counts.revenue_type
),

-- Silence in a feed that had an event a day means that it stopped. In a sparser one it means nothing.
project_reach as (
    select dataset, dim_project, min(newest_day) as newest_day
    from feeds
    where is_steady
    group by dataset, dim_project
),

dataset_reach as (
    select dataset, max(newest_day) as newest_day
    from feeds
    group by dataset
),

-- Each family holds every row, so any one gives the totals.
one_family as (
    select
        dataset as family_dataset,
        max(family) as family
    from {{ ref('forecast_eval', 'int_ltv_sums') }}
    group by dataset
),

by_day as (
    select
        dataset,
        model,
        dim_project,
        revenue_type,
        adds_to_all,
        install_day,
        last_day,
        sum(case when subset = 'own' then n_rows else 0 end) as total_rows,
        coalesce(sum(case when subset = 'own' then early_revenue end), 0) as total_early_revenue
        {%- for days in horizons %},
        coalesce(sum(case when subset = 'own' then actual_{{ days }} end), 0) as total_actual_{{ days }},
        sum(case when subset = 'own' and predicted_{{ days }} is not null then n_rows else 0 end) as n_rows_{{ days }}{% endfor %}
    from {{ ref('forecast_eval', 'int_ltv_sums') }} as sums
    inner join one_family on sums.dataset = one_family.family_dataset and sums.family = one_family.family
    -- Money may be spent on a day with no installs.
    where subset <> 'shared'
    group by dataset, model, dim_project, revenue_type, adds_to_all, install_day, last_day
),

days as (
    select
        settings.*,
        by_day.model,
        by_day.dim_project,
        by_day.revenue_type,
        by_day.adds_to_all,
        by_day.install_day,
        by_day.last_day,
        by_day.total_rows,
        by_day.total_early_revenue,
        {{ forecast_eval.ltv_at_horizon('total_actual', horizons) }} as total_actual,
        {{ forecast_eval.ltv_at_horizon('n_rows', horizons) }} as n_predicted,
        case
            when settings.follows_data then coalesce(project_reach.newest_day, dataset_reach.newest_day)
            else settings.complete_day
        end as reached_day
    from by_day
    inner join settings on by_day.dataset = settings.dataset
    left join project_reach on by_day.dataset = project_reach.dataset and by_day.dim_project = project_reach.dim_project
    left join dataset_reach on by_day.dataset = dataset_reach.dataset
),

-- Each install day is on the timeline twice: it asks for a growth when its early window closes, and adds to the history
-- when its horizon does.
timeline as (
    select
        *,
        true as asks,
        last_day + {{ early_days }} as closes_on
    from days
    union all
    select
        *,
        false as asks,
        last_day + horizon_days as closes_on
    from days
),

{%- set so_far = 'partition by dataset, model, dim_project, revenue_type, horizon_days'
    ~ ' order by closes_on, asks rows unbounded preceding' %}

history as (
    select
        *,
        sum(case when not asks then total_actual end) over ({{ so_far }}) as past_actual,
        sum(case when not asks then total_early_revenue end) over ({{ so_far }}) as past_early_revenue
    from timeline
)

select
    run_id,
    dataset,
    input,
    has_install_rows,
    install_period,
    smoothing,
    model,
    dim_project,
    revenue_type,
    adds_to_all,
    install_day,
    horizon,
    horizon_days,
    total_rows,
    n_predicted,
    reached_day,
    case
        when install_day < first_judged_day or install_day > last_judged_day then 'outside_period'
        when last_day + horizon_days - 1 <= reached_day then 'mature'
        else 'immature'
    end as status,
    -- Within the early window the baseline would know the answer.
    case
        when horizon_days > {{ early_days }} and {{ forecast_eval.ltv_net_amount('past_early_revenue') }} > 0
            then past_actual / past_early_revenue
    end as growth
from history
where asks
