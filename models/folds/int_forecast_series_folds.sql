-- One row per series and fold that it takes part in, with the first and last periods of its training and its test.
{{ config(enabled=forecast_eval.has_forecasts()) }}
{{ forecast_eval.stop_on_problems(forecast_eval.backtest_problems()) }}

{%- set boundaries = ['train_start', 'train_end', 'test_start', 'test_end'] %}

with entered as (
    select
        windows.*,
        timelines.series_key,
        timelines.first_index
    from {{ ref('forecast_eval', 'int_forecast_windows') }} as windows
    inner join {{ ref('forecast_eval', 'int_forecast_timelines') }} as timelines
        on windows.dataset_key = timelines.dataset_key and windows.anchor_key = timelines.anchor_key
    where timelines.starts <= windows.history_needed_from and timelines.ends > windows.test_start
),

-- For each boundary, the last period that starts before it.
before_boundaries as (
    select
        entered.dataset_key,
        entered.series_key,
        entered.fold,
        entered.first_index
        {%- for boundary in boundaries %},
        {{ forecast_eval.period_index(forecast_eval.from_seconds('entered.' ~ boundary ~ ' - 1'),
            'settings.period') }} as before_{{ boundary }}
        {%- endfor %}
    from entered
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on entered.dataset_key = settings.dataset_key
    where not settings.is_observed

    union all

    select
        entered.dataset_key,
        entered.series_key,
        entered.fold,
        entered.first_index
        {%- for boundary in boundaries %},
        count(case when periods.fold_clock < entered.{{ boundary }} then 1 end) as before_{{ boundary }}
        {%- endfor %}
    from entered
    inner join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as periods on entered.series_key = periods.series_key
    group by entered.dataset_key, entered.series_key, entered.fold, entered.first_index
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
