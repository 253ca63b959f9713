-- One row per series and segment that does not change over time.
{{ config(enabled=forecast_eval.uses('segments', 'events')) }}

with segments as (
    {{ forecast_eval.literal_rows({'dataset_key': 'bigint', 'series_key': 'bigint', 'segment': 'text', 'segment_value': 'text'}, []) }}
    {%- for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping %}
    {%- set settings = forecast_eval.series_settings('forecast_datasets.' ~ name, given) %}
    {%- for segment in settings.segments if segment in settings.series or segment in settings.attributes or segment == 'demand_class' %}
    union all
    select dataset_key, series_key, {{ forecast_eval.text_literal(segment) }}, {{ forecast_eval.label(forecast_eval.output_name(segment)) }}
    from {{ ref('forecast_eval', 'int_forecast_scored_series') }}
    where dataset_key = {{ forecast_eval.setting_key(name) }}
    {%- endfor %}
    {%- endfor %}
)

select segments.series_key, segments.segment, segments.segment_value
from segments
left join ({{ forecast_eval.segments_of('period') }}) as changing
    on segments.dataset_key = changing.dataset_key and segments.segment = changing.segment
where changing.segment is null
