-- No mart has two rows for one key.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- for table, keys in forecast_eval.forecast_grains().items() %}

select
    '{{ table }}' as table_name,
    dataset,
    count(*) as n_rows
from {{ ref('forecast_eval', table) }}
group by dataset, {{ keys | join(', ') }}
having count(*) > 1
{{ 'union all' if not loop.last }}
{%- endfor %}
