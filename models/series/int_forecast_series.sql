-- One row per series: its integer key and the user's columns. Every check on the actuals has passed once this is built.
{{ config(enabled=forecast_eval.has_forecasts()) }}
{{ forecast_eval.stop_on_problems(forecast_eval.series_problems()) }}

select
    cast(row_number() over (order by dataset_key, series_id) as integer) as series_key,
    dataset_key,
    series_id,
    {%- for name in forecast_eval.series_column_names() %}
    max({{ forecast_eval.output_name(name) }}) as {{ forecast_eval.output_name(name) }},
    {%- endfor %}
    min(first_at) as first_at
from {{ ref('forecast_eval', 'stg_forecast_actuals_profile') }}
where n_rows > 0
group by dataset_key, series_id
