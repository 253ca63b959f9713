-- One row per batch of series in a dataset with forecasters.
{{ config(enabled=forecast_eval.uses('forecasters'), materialized='view') }}

select
    dataset_key,
    first_series_key,
    last_series_key
from {{ ref('forecast_eval', 'int_forecast_batches') }}
where dataset_key in ({{ forecast_eval.dataset_keys('forecasters') }})
