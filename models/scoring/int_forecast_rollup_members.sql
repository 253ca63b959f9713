-- One row per roll-up and series: the group that the series is summed into, and the calendar of the sums.
{{ config(enabled=forecast_eval.uses('rollups')) }}

{%- set selects, series = joiner('union all'), ref('forecast_eval', 'int_forecast_scored_series') %}
{%- for dataset in (forecast_eval.forecast_datasets() if execute else []) %}
{%- for rollup in dataset.rollups %}
{%- set key = [] %}
{%- for name in rollup.by %}{% do key.append(forecast_eval.output_name(name)) %}{% endfor %}
{{ selects() }}
select
    dataset_key,
    series_key,
    {{ forecast_eval.text_literal(rollup.name) }} as rollup_name,
    {{ forecast_eval.name_key(forecast_eval.setting_key([dataset.name, rollup.name]), forecast_eval.joined_key(key)) }} as group_key,
    {{ rollup.calendar.months }} as bucket_months,
    {{ rollup.calendar.seconds }} as bucket_seconds,
    {{ rollup.calendar.offset }} as bucket_offset
from {{ series }}
where dataset_key = {{ dataset.key }}
{%- endfor %}
{%- endfor %}
