-- One row per series, cutoff and period that anyone predicts, with its actual and one column per baseline.
-- What holds for a whole cutoff is joined here, as storing it on every row takes longer.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

select
    baselines.*,
    histories.cutoff,
    histories.last_known,
    histories.scale_abs,
    histories.scale_squared
from {{ forecast_eval.stored_exam() }} as baselines
left join {{ ref('forecast_eval', 'int_forecast_histories') }} as histories
    on baselines.series_key = histories.series_key and baselines.cutoff_index = histories.cutoff_index
