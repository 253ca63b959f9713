-- One row per baseline and other baseline: its error on the rows that the other has too.
-- The sums are kept apart by the set of baselines on their rows, so no row is read again.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='ephemeral') }}

{%- set registry = forecast_eval.leaderboard_registry() %}

with shared as (
    select
        sums.*,
        others.model_key as reference_key,
        models.metric,
        {{ forecast_eval.averaging_unit('models.averaging', 'sums') }} as unit
    from {{ ref('forecast_eval', 'int_forecast_sums') }} as sums
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on sums.model_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as others on models.dataset_key = others.dataset_key
    where
        models.role = 'baseline' and others.role = 'baseline' and others.model_key <> models.model_key
        and (sums.series_key is not null) = (models.averaging = 'series')
        and {{ forecast_eval.has_baseline_bit('sums.baseline_set', 'others.baseline_bit') }}
),

units as (
    {{ forecast_eval.merge_sums('shared', ['model_key', 'reference_key', 'metric', 'unit'], registry.sums) }}
)

select
    model_key,
    reference_key,
    sum(n) as n,
    avg({{ forecast_eval.chosen_metric(registry.metrics) }}) as prediction_error
from units
where unit is not null
group by model_key, reference_key
