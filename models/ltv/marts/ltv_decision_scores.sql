-- One row per model, scheme and horizon: how often its calls were right, and the money on those that were not.
{{ config(enabled=forecast_eval.ltv_uses('costs')) }}
{%- set keys = 'dataset, model, scheme, horizon, horizon_days' %}
{%- set ratio = forecast_eval.ratio %}
{%- set n_paid_back = "count(case when actual_call = 'keep' then 1 end)" %}

with scores as (
    select
        {{ keys }},
        max(target_roas) as target_roas,
        count(*) as n_cohorts,
        sum(cost) as cost,
        sum(predicted) / sum(cost) as predicted_roas,
        sum(actual) / sum(cost) as actual_roas,
        {{ ratio('count(case when is_right then 1 end)', 'count(*)') }} as hit_rate,
        {{ ratio('greatest({0}, count(*) - {0})'.format(n_paid_back), 'count(*)') }} as base_rate,
        sum(case when is_right then 0 else cost end) as wrong_cost,
        sum(case when not is_right and predicted_call = 'keep' then cost else 0 end) as wrongly_kept_cost,
        sum(case when not is_right and predicted_call = 'cut' then cost else 0 end) as wrongly_cut_cost,
        count(baseline_call) as n_baseline_cohorts,
        {{ ratio('count(case when baseline_is_right then 1 end)', 'count(baseline_call)') }} as baseline_hit_rate,
        {{ ratio('count(case when is_right and baseline_call is not null then 1 end)', 'count(baseline_call)') }}
            as hit_rate_on_baseline_cohorts,
        sum(case when baseline_is_right then 0 when not baseline_is_right then cost end) as baseline_wrong_cost,
        sum(case when baseline_call is null then null when is_right then 0 else cost end) as wrong_cost_on_baseline_cohorts
    from {{ ref('forecast_eval', 'ltv_decisions') }} as decisions
    group by {{ keys }}
),

spent as (
    select dataset, model, scheme, horizon_days, sum(mature_cost) as mature_cost
    from {{ ref('forecast_eval', 'int_ltv_cohorts') }}
    where subset = 'paid'
    group by dataset, model, scheme, horizon_days
)

select
    scores.*,
    {{ ratio('scores.cost', 'spent.mature_cost') }} as coverage
from scores
inner join spent
    on
        scores.dataset = spent.dataset
        and scores.model = spent.model
        and scores.scheme = spent.scheme
        and scores.horizon_days = spent.horizon_days
