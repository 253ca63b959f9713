-- One row per series that may be scored: those of the actuals, and those that only predictions name and so sold nothing.
{{ config(enabled=forecast_eval.has_forecasts()) }}
-- Built after the checks of {{ ref('forecast_eval', 'int_forecast_models') }}

{%- set columns = ['dataset_key', 'series_key'] %}
{%- for name in forecast_eval.series_column_names() %}{% do columns.append(forecast_eval.output_name(name)) %}{% endfor %}

select {{ columns | join(', ') }}, series_id, demand_class
from {{ ref('forecast_eval', 'int_forecast_series') }}
{%- if forecast_eval.has_dataset('zeros') and forecast_eval.uses('predictions') %}

union all

select unsold.*, {{ forecast_eval.as_text('null') }}
from ({{ forecast_eval.unsold_series(forecast_eval.all_predictions('prediction_profile')) }}) as unsold
{%- endif %}
