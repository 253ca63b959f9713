-- One row per series and segment.
{{ config(enabled=forecast_eval.uses('segments')) }}

{%- set selects = joiner('union all') %}
{%- for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping %}
{%- for segment in forecast_eval.series_settings('forecast_datasets.' ~ name, given).segments %}
{{ selects() }}
select
    series_key,
    {{ forecast_eval.text_literal(segment) }} as segment,
    {{ forecast_eval.label(forecast_eval.output_name(segment)) }} as segment_value
from {{ ref('forecast_eval', 'int_forecast_scored_series') }}
where dataset_key = {{ forecast_eval.setting_key(name) }}
{%- endfor %}
{%- endfor %}
