-- One row per series: its name. forecast_errors is a view, so it must not read int_forecast_series, which a run renumbers
-- before the checks on predictions have passed.
{{ config(enabled=forecast_eval.has_forecasts()) }}
-- Built after the checks of {{ ref('forecast_eval', 'int_forecast_models') }}

select
    series_key,
    series_id
from {{ ref('forecast_eval', 'int_forecast_series') }}
