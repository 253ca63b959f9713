-- One row per scored prediction of every model, with the baselines turned from columns into rows.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='view') }}

select model_key, predicted, {{ forecast_eval.exam_columns() }}
from {{ ref('forecast_eval', 'int_forecast_contestants') }}
{%- for name in forecast_eval.baselines_in_use() %}

union all

select {{ forecast_eval.baseline_key('dataset_key', name) }}, {{ name }}, {{ forecast_eval.exam_columns() }}
from {{ ref('forecast_eval', 'int_forecast_exam') }}
where {{ name }} is not null and actual is not null
{%- endfor %}
