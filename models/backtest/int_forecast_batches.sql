-- One row per batch: a run of one dataset's series that Python holds in memory at once.
{{ config(enabled=forecast_eval.has_forecasts() and forecast_eval.runs_python()) }}

{%- set cells_per_batch = 3000000 %}

with targets as (
    select
        series_key,
        sum(coalesce(test_end_index - test_start_index + 1, 0) + n_supplied + n_next) as n_targets
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
    group by series_key
),

-- A row to predict takes about five times the memory of a period of history.
running as (
    select
        spans.dataset_key,
        spans.series_key,
        sum(spans.last_index - spans.first_index + 1 + 5 * targets.n_targets) over (
            partition by spans.dataset_key order by spans.series_key rows between unbounded preceding and current row
        ) as cells
    from {{ ref('forecast_eval', 'int_forecast_spans') }} as spans
    inner join targets on spans.series_key = targets.series_key
)

select
    dataset_key,
    min(series_key) as first_series_key,
    max(series_key) as last_series_key
from running
group by dataset_key, {{ forecast_eval.floor_divide('cells', cells_per_batch) }}
