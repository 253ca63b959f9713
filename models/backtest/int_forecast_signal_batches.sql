-- One row per batch of series to regress. A panel fit needs its whole dataset in one.
{{ config(enabled=forecast_eval.uses('signals'), materialized='view') }}

with datasets as (
    select
        dataset_key,
        max(case when fit = 'panel' then 1 else 0 end) = 1 as has_panel
    from {{ ref('forecast_eval', 'stg_forecast_signal_models') }}
    group by dataset_key
)

select
    batches.dataset_key,
    min(batches.first_series_key) as first_series_key,
    max(batches.last_series_key) as last_series_key
from {{ ref('forecast_eval', 'int_forecast_batches') }} as batches
inner join datasets on batches.dataset_key = datasets.dataset_key
group by batches.dataset_key, case when not datasets.has_panel then batches.first_series_key end
