-- One row per series and segment.
{{ config(enabled=forecast_eval.uses('segments')) }}

{%- set selects = joiner('union all') %}
{%- for dataset in forecast_eval.forecast_datasets() %}
{%- for segment in dataset.segments %}
{{ selects() }}
select
    spans.series_key,
    {{ forecast_eval.text_literal(segment) }} as segment,
    {{ forecast_eval.label('series.' ~ forecast_eval.output_name(segment)) }} as segment_value
from {{ ref('forecast_eval', 'forecast_series') }} as series
inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on series.dataset = spans.dataset and series.series_id = spans.series_id
where spans.dataset_key = {{ dataset.key }}
{%- endfor %}
{%- endfor %}
