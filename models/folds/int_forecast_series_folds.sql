-- One row per series and fold that it takes part in, with the first and last periods of its training and its test.
{{ config(enabled=forecast_eval.has_dataset('backtest')) }}
{{ forecast_eval.stop_on_forecast_problems(forecast_eval.backtest_problems()) }}

{%- set boundaries = ['train_start', 'train_end', 'test_start', 'test_end'] %}

with timelines as (
    {{ forecast_eval.fold_timelines() }}
),

entered as (
    select
        folds.*,
        timelines.series_key,
        timelines.first_index
    from {{ ref('forecast_eval', 'int_forecast_folds') }} as folds
    inner join timelines
        on folds.dataset_key = timelines.dataset_key and folds.anchor_key = timelines.anchor_key
    {%- if forecast_eval.optional_datasets('forecast') %}
    inner join {{ forecast_eval.without_skipped(ref('forecast_eval', 'int_forecast_datasets'), 'forecast', ['backtest']) }} as kept
        on folds.dataset_key = kept.dataset_key
    {%- endif %}
    where timelines.starts <= folds.history_needed_from and timelines.ends > folds.test_start
),

{%- if forecast_eval.has_dataset('observed') %}

observed_boundaries as (
    select
        dataset_key,
        series_key,
        fold,
        first_index,
        boundaries.i as boundary,
        case boundaries.i
            {%- for boundary in boundaries %}
            when {{ loop.index }} then {{ boundary }}
            {%- endfor %}
        end - 1 as moment
    from entered
    {{ forecast_eval.join_integers('boundaries', 1, 4) }}
    where dataset_key in ({{ forecast_eval.dataset_keys('observed') }})
),

observed_dates as (
    select series_key, fold_clock as moment, period_index from {{ ref('forecast_eval', 'int_forecast_observed_periods') }}
),

reached as (
    {{ forecast_eval.latest_index_at('observed_boundaries', 'observed_dates') }}
),
{%- endif %}

-- For each boundary, the last period that starts before it.
before_boundaries as (
    select
        entered.dataset_key,
        entered.series_key,
        entered.fold,
        entered.first_index
        {%- for boundary in boundaries %},
        {{ forecast_eval.period_index(forecast_eval.from_seconds('entered.' ~ boundary ~ ' - 1'),
            forecast_eval.fold_calendar()) }} as before_{{ boundary }}
        {%- endfor %}
    from entered
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on entered.dataset_key = settings.dataset_key
    where not settings.is_observed
    {%- if forecast_eval.has_dataset('observed') %}

    union all

    select
        asked.dataset_key,
        asked.series_key,
        asked.fold,
        asked.first_index
        {%- for boundary in boundaries %},
        coalesce(max(case when asked.boundary = {{ loop.index }} then reached.period_index end), 0) as before_{{ boundary }}
        {%- endfor %}
    from observed_boundaries as asked
    inner join reached on asked.series_key = reached.series_key and asked.moment = reached.moment
    group by asked.dataset_key, asked.series_key, asked.fold, asked.first_index
    {%- endif %}
)

-- An observed series may have no date between two folds' cutoffs; the folds are then one for it.
select
    dataset_key,
    series_key,
    max(fold) as fold,
    max(greatest(before_train_start + 1, first_index)) as train_start_index,
    before_train_end as cutoff_index,
    min(before_test_start) + 1 as test_start_index,
    max(before_test_end) as test_end_index
from before_boundaries
where before_test_end > before_test_start
group by dataset_key, series_key, before_train_end
