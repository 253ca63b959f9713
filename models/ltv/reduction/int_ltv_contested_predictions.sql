-- One row per prediction for an install that has several for one horizon, or any that may have come too late.
-- `status` is NULL on the one that stands.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

with dated as (
    select
        predictions.dataset,
        predictions.model,
        predictions.revenue_type,
        predictions.install_id,
        predictions.horizon_index,
        predictions.made_at,
        predictions.predicted,
        horizons.horizon,
        horizons.horizon_days,
        settings.prediction_age,
        -- An undated prediction counts as made on the install day.
        coalesce({{ forecast_eval.ltv_day_of(forecast_eval.to_seconds('predictions.made_at')) }} - contested.install_day, 0) as age
    from {{ ref('forecast_eval', 'stg_ltv_predictions') }} as predictions
    inner join {{ ref('forecast_eval', 'int_ltv_predictions') }} as contested
        on
            predictions.dataset = contested.dataset
            and predictions.install_id = contested.install_id
            and predictions.model = contested.model
            and predictions.revenue_type = contested.revenue_type
    inner join {{ ref('forecast_eval', 'stg_ltv_horizons') }} as horizons
        on predictions.dataset = horizons.dataset and predictions.horizon_index = horizons.horizon_index
    inner join {{ ref('forecast_eval', 'stg_ltv_settings') }} as settings on predictions.dataset = settings.dataset
    where predictions.status is null and contested.status = 'contested'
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

{%- set one_exam = 'partition by dataset, install_id, model, revenue_type, horizon_index, timing'
    ~ ' order by age, made_at nulls first, predicted' %}

in_order as (
    select
        *,
        lag(predicted) over ({{ one_exam }}) as previous_predicted,
        lag(made_at) over ({{ one_exam }}) as previous_made_at,
        lead(predicted) over ({{ one_exam }}) as next_predicted
    from timed
),

compared as (
    select
        *,
        previous_predicted is not null
        and coalesce(made_at = previous_made_at, made_at is null and previous_made_at is null) as repeats_time,
        case when prediction_age is null then previous_predicted else next_predicted end is null as is_chosen
    from in_order
)

select
    dataset,
    model,
    revenue_type,
    install_id,
    horizon_index,
    predicted,
    case
        when repeats_time and predicted <> previous_predicted then {{ forecast_eval.sentence(
            'model `{}` gives id `{}` both {} and {} at horizon {} for revenue type `{}`',
            ['model', 'install_id', 'previous_predicted', 'predicted', 'horizon', 'revenue_type']) }}
    end as conflicting,
    case
        when timing <> 'in_time' then timing
        when not is_chosen then 'superseded'
    end as status
from compared
