-- One row per install, model and revenue type, with the prediction that stands and its age in a column per horizon.
-- Values that do not stand are counted under their status and horizon.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set horizons = forecast_eval.ltv_layout().days %}
{%- set made_day = forecast_eval.ltv_day_of(forecast_eval.to_seconds('made_at')) %}
{%- set has_ages = forecast_eval.ltv_uses('made_at') %}
{%- set given_rows = forecast_eval.ltv_read_predictions() %}

with limits as (
    select dataset, min(horizon_days) as shortest_days, max(prediction_age) as prediction_age
    from {{ ref('forecast_eval', 'stg_ltv_settings') }}
    group by 1
),

by_install as (
    select
        dataset,
        model,
        revenue_type,
        status,
        case when status is null or status = 'missing_date' or problem is not null then install_id end as install_id,
        problem is not null as is_unreadable,
        coalesce(problem, case when status = 'unknown_horizon' then given_horizon end) as note,
        case when status is not null then horizon_days end as horizon_days,
        count(*) as n_rows,
        {{ 'max(' ~ made_day ~ ')' if has_ages else 'cast(null as bigint)' }} as last_made_day
        {%- for days in horizons %},
        max(case when horizon_days = {{ days }} then predicted end) as predicted_{{ days }}
        {%- if has_ages %},
        max(case when horizon_days = {{ days }} then {{ made_day }} end) as made_day_{{ days }}
        {%- endif %}{% endfor %}
    from ({{ given_rows }}) as predictions
    group by 1, 2, 3, 4, 5, 6, 7, 8
),

-- Most installs have one timely prediction per horizon, and are settled without a sort. The others are `contested`.
matched as (
    select
        by_install.*,
        limits.prediction_age,
        installs.last_day,
        installs.dim_project,
        case
            when by_install.status is not null then by_install.status
            when installs.last_day is null then 'unknown_id'
            when by_install.n_rows > 0
                {%- for days in horizons %}
                + case when predicted_{{ days }} is null then 0 else 1 end
                {%- endfor %}
                then 'contested'
            when by_install.last_made_day - installs.last_day >= limits.shortest_days then 'contested'
            when by_install.last_made_day - installs.last_day > limits.prediction_age then 'contested'
        end as outcome
    from by_install
    inner join limits on by_install.dataset = limits.dataset
    left join {{ ref('forecast_eval', 'stg_ltv_installs') }} as installs
        on by_install.dataset = installs.dataset and by_install.install_id = installs.install_id and installs.is_usable
),

dated as (
    select
        predictions.*,
        matched.dim_project,
        matched.prediction_age,
        {{ made_day }} - matched.last_day as age
    from ({{ given_rows }}) as predictions
    inner join matched
        on
            predictions.dataset = matched.dataset
            and predictions.model = matched.model
            and predictions.revenue_type = matched.revenue_type
            -- Usable values only. As a filter, this would make DuckDB take them for the smaller side and hold them all.
            and case when predictions.status is null then predictions.install_id end = matched.install_id
    where matched.outcome = 'contested'
),

timed as (
    select
        *,
        case
            when age >= horizon_days then 'late'
            when age > prediction_age then 'after_prediction_age'
            else 'in_time'
        end as timing
    from dated
),

{#- An undated prediction counts as made on the install day. #}
{%- set in_turn = 'partition by dataset, install_id, model, revenue_type, horizon_days, timing'
    ~ ' order by coalesce(age, 0), made_at nulls first, predicted' %}

in_order as (
    select
        *,
        lag(predicted) over ({{ in_turn }}) as previous_predicted,
        lag(made_at) over ({{ in_turn }}) as previous_made_at,
        lead(predicted) over ({{ in_turn }}) as next_predicted
    from timed
),

settled as (
    select
        *,
        case
            when predicted <> previous_predicted and coalesce(made_at = previous_made_at, made_at is null and previous_made_at is null)
                then {{ forecast_eval.sentence(
                    'model `{}` gives id `{}` both {} and {} at {} days for revenue type `{}`. Tell them apart with '
                    ~ '`predictions.made_at`, `model` or `revenue_type`, or keep one with `predictions.where`.',
                    ['model', 'install_id', 'previous_predicted', 'predicted', 'horizon_days', 'revenue_type']) }}
        end as conflict,
        case
            when timing <> 'in_time' then timing
            when case when prediction_age is null then previous_predicted else next_predicted end is not null then 'superseded'
        end as outcome
    from in_order
)

select
    dataset,
    model,
    revenue_type,
    install_id,
    case when status is null then dim_project end as dim_project,
    outcome as status,
    horizon_days,
    case when not is_unreadable then note end as unknown_horizon,
    case when is_unreadable then note || {{ forecast_eval.sentence(' See id {}.', ['install_id']) }} end as problem,
    n_rows
    {%- for days in horizons %},
    predicted_{{ days }}
    {%- if has_ages %},
    made_day_{{ days }} - last_day as age_{{ days }}
    {%- endif %}{% endfor %}
from matched
where outcome is null or outcome <> 'contested'

union all

select
    dataset,
    model,
    revenue_type,
    install_id,
    dim_project,
    outcome,
    case when outcome is not null then horizon_days end as lost_days,
    {{ forecast_eval.as_text('null') }},
    min(conflict),
    count(*)
    {%- for days in horizons %},
    max(case when horizon_days = {{ days }} then predicted end)
    {%- if has_ages %},
    max(case when horizon_days = {{ days }} then age end)
    {%- endif %}{% endfor %}
from settled
group by 1, 2, 3, 4, 5, 6, 7
