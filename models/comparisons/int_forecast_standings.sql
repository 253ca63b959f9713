-- One row per model: the share of its duels that it loses, each fought on the rows that both sides have.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with baseline_duels as (
    select * from {{ ref('forecast_eval', 'int_forecast_baseline_duels') }}
),

pairs as (
    select model_key, reference_key, n, prediction_error, reference_error
    from {{ ref('forecast_eval', 'int_forecast_pair_scores') }}
    where horizon = 0

    union all

    select own.model_key, own.reference_key, own.n, own.prediction_error, other.prediction_error as reference_error
    from baseline_duels as own
    inner join baseline_duels as other on own.model_key = other.reference_key and own.reference_key = other.model_key
    where own.model_key < own.reference_key
),

decided as (
    select
        pairs.*,
        {{ forecast_eval.outcome('prediction_error', 'reference_error', 'models.perfect') }} as outcome
    from pairs
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on pairs.model_key = models.model_key
    where prediction_error is not null and reference_error is not null
),

duels as (
    select model_key, reference_key, n, outcome from decided
    union all
    select reference_key, model_key, n, -outcome from decided
),

-- A draw counts as half a loss, and every model draws with itself.
records as (
    select
        sizes.model_key,
        sizes.n,
        (count(duels.outcome) + 1 - {{ forecast_eval.as_double('coalesce(sum(duels.outcome), 0)') }})
            / (2 * count(duels.outcome) + 2) as loss_share
    from (
        select model_key, sum(n) as n from {{ ref('forecast_eval', 'int_forecast_sums') }} where period is not null group by model_key
    ) as sizes
    left join duels on sizes.model_key = duels.model_key
    group by sizes.model_key, sizes.n
)

-- Easy rows may flatter a model against third parties, so it stands no higher than one that has all of its rows and
-- more, and does as well on them.
select
    records.model_key,
    cast(records.n as bigint) as n,
    greatest(records.loss_share, coalesce(max(wider.loss_share), 0)) as loss_share
from records
left join duels on records.model_key = duels.model_key and records.n = duels.n and duels.outcome <= 0
left join records as wider on duels.reference_key = wider.model_key and records.n < wider.n
group by records.model_key, records.n, records.loss_share
