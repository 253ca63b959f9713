-- No mart has two rows for one key.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set grains = forecast_eval.forecast_grains() %}
{%- for table in forecast_eval.tables_to_test(grains) %}

select
    '{{ table }}' as table_name,
    dataset,
    count(*) as n_rows
from {{ ref('forecast_eval', table) }}
group by dataset, {{ grains[table] | join(', ') }}
having count(*) > 1
{{ 'union all' if not loop.last }}
{%- else %}
{{ forecast_eval.no_failures() }}
{%- endfor %}
