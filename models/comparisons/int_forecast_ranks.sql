-- One row per scored model: what ranks it. A model loses a share of its comparisons, each on the rows that both sides
-- have. `loss_share` is the greatest such share among it and the models that it must stay behind. `own_loss_share`, which
-- settles a cycle, counts of those only the wider ones, so that skipping hard rows wins no rank there either.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set registry = forecast_eval.leaderboard_registry() %}
{%- set models, sums = ref('forecast_eval', 'int_forecast_models'), ref('forecast_eval', 'int_forecast_sums') %}

-- The sums are kept apart by the columns on their rows, so two baselines are compared without reading a row again.
with shared as (
    select
        sums.*,
        others.model_key as reference_key,
        models.metric,
        models.averaging,
        {{ forecast_eval.averaging_unit('models.averaging', 'sums') }} as unit
    from {{ sums }} as sums
    inner join {{ models }} as models on sums.model_key = models.model_key
    inner join {{ models }} as others on models.dataset_key = others.dataset_key
    where
        models.role = 'baseline' and others.role = 'baseline' and others.model_key <> models.model_key
        and (sums.series_key is not null) = (models.averaging in ('series', 'median'))
        and {{ forecast_eval.has_bit('sums.column_set', 'others.column_bit') }}
),

baseline_errors as (
    select
        model_key,
        reference_key,
        sum(n) as n,
        {{ forecast_eval.over_units(forecast_eval.chosen_metric(registry.metrics)) }} as prediction_error
    from (
        {{ forecast_eval.merge_sums('shared', ['model_key', 'reference_key', 'metric', 'averaging', 'unit'], registry.sums) }}
    ) as units
    where unit is not null
    group by model_key, reference_key
),

compared as (
    select * from {{ forecast_eval.optional_ref('int_forecast_comparisons') }} as comparisons
    where horizon is null and outcome is not null
),

pairs as (
    select model_key, reference_key, n, outcome from compared

    union all

    select reference_key, model_key, n, -outcome from compared where reference_role = 'baseline'

    union all

    select
        own.model_key, own.reference_key, own.n,
        {{ forecast_eval.outcome('own.prediction_error', 'other.prediction_error', 'models.perfect') }}
    from baseline_errors as own
    inner join baseline_errors as other on own.model_key = other.reference_key and own.reference_key = other.model_key
    inner join {{ models }} as models on own.model_key = models.model_key
    where own.prediction_error is not null and other.prediction_error is not null
),

-- A draw counts as half a loss, and every model draws with itself.
records as (
    select
        sizes.model_key,
        sizes.n,
        (count(pairs.outcome) + 1 - {{ forecast_eval.as_double('coalesce(sum(pairs.outcome), 0)') }})
        / (2 * count(pairs.outcome) + 2) as loss_share
    from (select model_key, cast(sum(n) as bigint) as n from {{ sums }} where period is not null group by model_key) as sizes
    left join pairs on sizes.model_key = pairs.model_key
    group by sizes.model_key, sizes.n
),

behind_wider as (
    {{ forecast_eval.behind_wider_models('pairs', 'records') }}
),

-- A model stays behind any that is clearly better, and behind a wider one that does as well.
ahead_0 as (
    select model_key, model_key as ahead_key, 1 as by_verdicts from records
    union all
    select model_key, reference_key, 1 from compared where verdict like 'worse%'
    union all
    select reference_key, model_key, 1 from compared where verdict like 'better%' and reference_role = 'baseline'
    union all
    select model_key, reference_key, 0 from behind_wider
),

-- So it is behind those that they are behind, through chains of up to 8. Each step doubles the length.
{%- for step in range(3) %}
ahead_{{ step + 1 }} as (
    select nearer.model_key, further.ahead_key, max(nearer.by_verdicts * further.by_verdicts) as by_verdicts
    from ahead_{{ step }} as nearer
    inner join ahead_{{ step }} as further on nearer.ahead_key = further.model_key
    group by nearer.model_key, further.ahead_key
){{ ',' if not loop.last }}
{% endfor %}
select
    records.model_key,
    records.n,
    max(others.loss_share) as loss_share,
    count(*) as n_ahead,
    sum(ahead.by_verdicts) as n_ahead_by_verdicts,
    max(case when ahead.ahead_key in (records.model_key, behind_wider.reference_key) then others.loss_share end) as own_loss_share
from records
inner join ahead_3 as ahead on records.model_key = ahead.model_key
inner join records as others on ahead.ahead_key = others.model_key
left join behind_wider on ahead.model_key = behind_wider.model_key and ahead.ahead_key = behind_wider.reference_key
group by records.model_key, records.n
