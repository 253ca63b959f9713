-- One row per prediction that a model shares with another or with a benchmark. Two of one role meet once.
-- What stands beside a row already is not here: the baselines, and the champion unless it is another supplied or fitted model.
{{ config(enabled=forecast_eval.has_dataset('models'), materialized='view') }}

{%- set predictions, models = ref('forecast_eval', 'int_forecast_predictions'), ref('forecast_eval', 'int_forecast_models') %}
{%- set in_order = 'over (partition by predictions.model_key, series_key, period_index order by cutoff_index, made_at nulls first)' %}

with
{%- if forecast_eval.uses('role') %}
-- Every prediction of a benchmark, superseded ones included, with when the next one replaced it.
benchmarks as (
    select
        predictions.model_key,
        predictions.series_key,
        predictions.period_index,
        predictions.cutoff_index,
        predictions.made_at,
        predictions.predicted,
        min(case when made_at is null then 0 else 1 end)
            over (partition by predictions.model_key, series_key, period_index) = 1 as is_dated,
        lead(predictions.cutoff_index) {{ in_order }} as replaced_at_cutoff_index,
        lead(predictions.made_at) {{ in_order }} as replaced_at
    from {{ predictions }} as predictions
    inner join {{ models }} as models on predictions.model_key = models.model_key
    where models.role = 'benchmark' and predictions.is_point and predictions.status in ('scored', 'superseded', 'excluded', 'pending')
),
{% endif %}
-- A dataset's only model is its own target, and has no rival.
rivals as (
    select errors.*, models.role
    from {{ ref('forecast_eval', 'int_forecast_errors') }} as errors
    inner join {{ models }} as models on errors.model_key = models.model_key
    where not errors.is_target
),

-- Two models meet once, and a model meets the champion again in the other if that is the one chosen.
pairs as (
    select
        own.*,
        other.model_key as other_key,
        other.predicted as other_predicted
    from rivals as own
    inner join {{ predictions }} as other
        on own.series_key = other.series_key and own.cutoff_index = other.cutoff_index and own.period_index = other.period_index
    inner join {{ models }} as models on other.model_key = models.model_key
    where other.status = 'scored' and other.is_point and not other.is_target and own.model_key <> other.model_key and own.role = models.role
)

select
    model_key,
    case when sides.is_champion then champion_key else other_key end as reference_key,
    predicted,
    other_predicted as reference_predicted,
    false as is_benchmark,
    {{ forecast_eval.row_columns() }}
from pairs
cross join (
    select false as is_champion
    union all
    select true as is_champion
) as sides
where case when sides.is_champion then other_key = chosen_key else model_key < other_key end
{%- if forecast_eval.uses('role') %}

union all

-- A prediction meets the benchmark as it stood then: by time where both have one, and otherwise by cutoff.
select
    own.model_key,
    benchmarks.model_key as reference_key,
    own.predicted,
    benchmarks.predicted as reference_predicted,
    true as is_benchmark,
    {{ forecast_eval.row_columns('own.') }}
from ({{ forecast_eval.model_errors() }}) as own
inner join {{ models }} as models on own.model_key = models.model_key
inner join benchmarks on own.series_key = benchmarks.series_key and own.period_index = benchmarks.period_index
where
    models.role = 'model'
    and case
        when own.made_at is not null and benchmarks.is_dated
            then benchmarks.made_at <= own.made_at and coalesce(own.made_at < benchmarks.replaced_at, true)
        else benchmarks.cutoff_index <= own.cutoff_index and coalesce(own.cutoff_index < benchmarks.replaced_at_cutoff_index, true)
    end
{%- endif %}
