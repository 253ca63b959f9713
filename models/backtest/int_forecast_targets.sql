-- One row per series, cutoff and period that baselines and forecasters predict. Coming periods have no actual.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

{%- set origin = 'cutoffs.dataset_key, cutoffs.series_key, cutoffs.cutoff_index, cutoffs.train_start_index' %}

with fold_rows as (
    select
        {{ origin }},
        periods.i as period_index,
        cutoffs.fold
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    {{ forecast_eval.join_integers('periods', 'cutoffs.test_start_index', 'cutoffs.test_end_index') }}
    where cutoffs.test_start_index is not null
),

-- Beside a backtest, a prediction belongs to the last fold that tests its period, if any does.
supplied_rows as (
    select
        {{ origin }},
        predictions.period_index,
        max(coalesce(folds.fold, case when cutoffs.test_start_index is null then cutoffs.fold end)) as fold
    from {{ ref('forecast_eval', 'int_forecast_predictions') }} as predictions
    inner join {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
        on predictions.series_key = cutoffs.series_key and predictions.cutoff_index = cutoffs.cutoff_index
    left join {{ ref('forecast_eval', 'int_forecast_series_folds') }} as folds
        on predictions.series_key = folds.series_key and predictions.period_index between folds.test_start_index and folds.test_end_index
    where predictions.status = 'scored'
        and not coalesce(predictions.period_index between cutoffs.test_start_index and cutoffs.test_end_index, false)
    group by {{ origin }}, predictions.period_index
),

exam as (
    select
        past.*,
        coalesce(actuals.restated_value, actuals.value) as actual,
        actuals.weight as own_weight
    from (
        select * from fold_rows
        union all
        select * from supplied_rows
    ) as past
    inner join {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
        on past.series_key = actuals.series_key and past.period_index = actuals.period_index

    union all

    select {{ origin }}, cutoffs.cutoff_index + steps.i, null, null, null
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    {{ forecast_eval.join_integers('steps', 1, 'cutoffs.n_next') }}
    where cutoffs.n_next > 0
),

described as (
    select
        exam.*,
        exam.period_index - exam.cutoff_index as horizon,
        {{ forecast_eval.series_period('exam.period_index', 'spans', 'observed') }} as period,
        -- A period with no weight of its own, such as a filled zero, takes its series' mean.
        coalesce(exam.own_weight, spans.mean_weight) as weight
    from exam
    inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on exam.series_key = spans.series_key
    left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as observed
        on exam.series_key = observed.series_key and exam.period_index = observed.period_index
),

scoped as (
    {{ forecast_eval.with_scope('described') }}
)

select
    scoped.dataset_key,
    series_key,
    cutoff_index,
    period_index,
    train_start_index,
    fold,
    period,
    {%- if forecast_eval.uses('weight') %}
    weight,
    {%- endif %}
    {%- if forecast_eval.uses('counts') %}
    settings.is_count,
    {%- endif %}
    {%- if forecast_eval.uses('tolerance') %}
    {{ forecast_eval.allowed_error('actual') }} as allowed_error,
    {%- endif %}
    actual
from scoped
{%- if forecast_eval.uses('counts', 'tolerance') %}
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on scoped.dataset_key = settings.dataset_key
{%- endif %}
where is_in_scope or actual is null
