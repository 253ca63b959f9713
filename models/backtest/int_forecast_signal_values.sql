-- One row per series and period with signals. Rows that agree merge, as do both passes of a repeated hour.
{{ config(enabled=forecast_eval.uses('signals'), materialized='ephemeral') }}

select
    series_key,
    period_index,
    {%- for name in forecast_eval.signal_columns() %}
    avg({{ name }}) as {{ name }},
    {%- endfor %}
    known_at,
    status = 'late' as is_late
from {{ ref('forecast_eval', 'int_forecast_signal_rows') }}
where status in ('used', 'late', 'pending')
group by series_key, period_index, known_at, status
