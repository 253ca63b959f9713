-- One row per roll-up and series: the group that the series is summed into, and the calendar of the sums.
{{ config(enabled=forecast_eval.uses('rollups')) }}

{%- set selects = joiner('union all') %}
{%- for dataset in forecast_eval.forecast_datasets() %}
{%- for rollup in dataset.rollups %}
{%- set key = [] %}
{%- for name in rollup.by %}{% do key.append('series.' ~ forecast_eval.output_name(name)) %}{% endfor %}
{{ selects() }}
select
    spans.dataset_key,
    spans.series_key,
    {{ loop.index }} as rollup_number,
    {{ forecast_eval.text_literal(rollup.name) }} as rollup_name,
    dense_rank() over (order by {{ forecast_eval.joined_key(key) if key else 'spans.dataset_key' }}) as group_number,
    {{ rollup.calendar.months }} as bucket_months,
    {{ rollup.calendar.seconds }} as bucket_seconds,
    {{ rollup.calendar.offset }} as bucket_offset,
    series.first_period,
    series.last_period
from {{ ref('forecast_eval', 'forecast_series') }} as series
inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on series.dataset = spans.dataset and series.series_id = spans.series_id
where spans.dataset_key = {{ dataset.key }}
{%- endfor %}
{%- endfor %}
