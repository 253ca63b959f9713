-- One row per series, cutoff and period that baselines and forecasters predict. Coming periods have no actual.
-- Where a dataset has one model and no backtest, that model's predictions serve instead.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='table' if forecast_eval.uses('forecasters', 'signals') else 'view') }}

{%- set cutoffs, series = ref('forecast_eval', 'int_forecast_cutoffs'), ref('forecast_eval', 'int_forecast_series') %}
{%- set origin = 'cutoffs.dataset_key, cutoffs.series_key, cutoffs.cutoff_index, cutoffs.cutoff, cutoffs.train_start_index' %}
{%- set extras = forecast_eval.actual_extras() %}

with tests as (
    select {{ origin }}, cutoffs.fold, periods.i as period_index
    from {{ cutoffs }} as cutoffs
    {{ forecast_eval.join_integers('periods', 'cutoffs.test_start_index', 'cutoffs.test_end_index') }}
    where cutoffs.test_start_index is not null
),

with_actuals as (
    select
        tests.*,
        actuals.period,
        tests.period_index - tests.cutoff_index as horizon,
        {%- for name, sql in forecast_eval.actual_extras_from('tests.period_index').items() %}
        {{ sql }} as {{ name }},
        {%- endfor %}
        {{ forecast_eval.scored_actual() }} as actual
    from tests
    inner join {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
        on tests.series_key = actuals.series_key and tests.period_index = actuals.period_index
    {%- if 'weight' in extras %}
    inner join {{ series }} as series on tests.series_key = series.series_key
    {%- endif %}
    {%- if forecast_eval.uses('score_last') %}
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings
        on tests.dataset_key = settings.dataset_key and coalesce(actuals.period >= settings.score_from, true)
    {%- endif %}
    where actuals.period_index >= (select min(test_start_index) from {{ cutoffs }})
),

scoped as (
    {{ forecast_eval.with_scope('with_actuals') }}
),

coming as (
    select {{ origin }}, cutoffs.cutoff_index + steps.i as period_index
    from {{ cutoffs }} as cutoffs
    {{ forecast_eval.join_integers('steps', 1, 'cutoffs.n_next') }}
    where cutoffs.n_next > 0
)

select
    dataset_key, series_key, cutoff_index, cutoff, train_start_index, period_index, period, fold,
    {%- for name in extras %} {{ name }},{% endfor %} actual
from scoped
where is_in_scope

union all

select
    coming.dataset_key, coming.series_key, coming.cutoff_index, coming.cutoff, coming.train_start_index, coming.period_index,
    {{ forecast_eval.series_period('coming.period_index', 'series', 'observed') }},
    cast(null as integer),
    {%- for type in extras.values() %} {{ forecast_eval.literal(none, type) }},{% endfor %} {{ forecast_eval.as_double('null') }}
from coming
inner join {{ series }} as series on coming.series_key = series.series_key
{{ forecast_eval.join_observed('observed', 'coming.series_key', 'coming.period_index') }}
{%- if forecast_eval.uses('calendar') %}
where coalesce(coming.period_index < length(series.period_starts) / 6 - 1, true)
{%- endif %}
{%- if forecast_eval.uses('predictions') %}

union all

select
    {{ origin }}, placed.period_index, min(placed.period),
    max(case when placed.dataset_key in ({{ forecast_eval.dataset_keys('other_predictions') }}) then cutoffs.fold else placed.fold end),
    {%- for name in extras %} min(placed.{{ name }}),{% endfor %} min(placed.actual)
from {{ forecast_eval.all_predictions('placed_predictions') }} as placed
inner join (
    select * from {{ cutoffs }}
    where dataset_key not in ({{ forecast_eval.one_model_datasets() }})
) as cutoffs on placed.series_key = cutoffs.series_key and placed.cutoff_index = cutoffs.cutoff_index
where placed.status = 'scored' and not coalesce(placed.period_index between cutoffs.test_start_index and cutoffs.test_end_index, false)
group by {{ origin }}, placed.period_index
{%- endif %}
