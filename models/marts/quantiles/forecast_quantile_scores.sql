-- One row per model that predicts quantiles, pooled over its predictions.
{{ config(enabled=forecast_eval.uses_quantiles()) }}

with predictions as (
    select
        model_key,
        2 * avg(pinball_loss) as loss,
        max(abs(actual)) as abs_actual
    from {{ ref('forecast_eval', 'int_forecast_quantiles') }}
    group by model_key, series_key, cutoff_index, period_index
),

scores as (
    select
        model_key,
        count(*) as n,
        avg(loss) as wis,
        {{ forecast_eval.ratio('sum(loss)', 'sum(abs_actual)') }} as wql
    from predictions
    group by model_key
),

-- Two models meet on the predictions and the levels that both have.
pairs as (
    select
        own.model_key,
        other.model_key as reference_key,
        count(*) as n,
        sum(own.pinball_loss) as loss,
        sum(other.pinball_loss) as reference_loss
    from {{ ref('forecast_eval', 'int_forecast_quantiles') }} as own
    inner join {{ ref('forecast_eval', 'int_forecast_quantiles') }} as other
        on
            own.series_key = other.series_key and own.cutoff_index = other.cutoff_index
            and own.period_index = other.period_index and own.level_millionths = other.level_millionths
    group by own.model_key, other.model_key
),

ratios as (
    select
        model_key,
        reference_key,
        n,
        case when loss = reference_loss then 1 else {{ forecast_eval.ratio('loss', 'reference_loss') }} end as loss_ratio,
        case when loss < reference_loss then 1 else 0 end as outcome
    from pairs
),

relative_scores as (
    select
        model_key,
        max(n) as n,
        case
            when count(loss_ratio) < count(*) then null
            when min(loss_ratio) = 0 then 0
            else exp(avg(ln(nullif(loss_ratio, 0))))
        end as relative_wis
    from ratios
    group by model_key
),

-- A model that would pass a wider one is placed by their own comparison instead.
floors as (
    select
        own.model_key,
        max(wider.relative_wis * behind.loss_ratio) as relative_wis
    from ({{ forecast_eval.behind_wider_models('ratios', 'relative_scores') }}) as behind
    inner join relative_scores as own on behind.model_key = own.model_key
    inner join relative_scores as wider on behind.reference_key = wider.model_key
    where own.relative_wis < wider.relative_wis
    group by own.model_key
)

select
    models.dataset,
    models.model,
    models.role,
    scores.n,
    scores.wis,
    scores.wql,
    coalesce(floors.relative_wis, relative_scores.relative_wis) as relative_wis
from scores
inner join relative_scores on scores.model_key = relative_scores.model_key
left join floors on scores.model_key = floors.model_key
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on scores.model_key = models.model_key
