-- One row per series and whole period with an actual. `value` is the first published, which history uses;
-- `restated_value` is the one to score where that differs.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

select
    {%- for name, column in forecast_eval.optional_actual_columns().items() if not column.is_used %}
    {{ forecast_eval.literal(none, column.type) }} as {{ name }},
    {%- endfor %}
    stored.*
from {{ ref('forecast_eval', 'int_forecast_stored_actuals') }} as stored
