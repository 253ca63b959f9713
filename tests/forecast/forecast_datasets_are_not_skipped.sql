-- Warns of each dataset, forecast or LTV, that bad input has left out of its newest run.
{{ config(enabled=forecast_eval.has_optional_datasets(), severity='warn') }}

{%- set skipped %}
select dataset, 'left out of this run. ' || cause as warning
from {{ ref('forecast_eval', 'forecast_runs') }}
where is_latest and status = 'skipped'
{%- endset %}

{{ forecast_eval.logged(skipped) }}
