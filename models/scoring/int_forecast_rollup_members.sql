-- One row per roll-up and series: the group that the series is summed into, and the calendar of the sums.
{{ config(enabled=forecast_eval.uses('rollups')) }}

{%- set selects, series = joiner('union all'), ref('forecast_eval', 'int_forecast_scored_series') %}
{%- set calendars = ref('forecast_eval', 'stg_forecast_calendars') if forecast_eval.uses('calendar') %}
{%- for dataset in (forecast_eval.forecast_datasets() if execute else []) %}
{%- for rollup in dataset.rollups %}
{%- set key = [] %}
{%- for name in rollup.by %}{% do key.append('series.' ~ forecast_eval.output_name(name)) %}{% endfor %}
{{ selects() }}
select
    dataset_key,
    series_key,
    {{ forecast_eval.fiscal_columns('calendars.', 'bucket') }}
    {{ forecast_eval.text_literal(rollup.name) }} as rollup_name,
    {{ forecast_eval.name_key(forecast_eval.setting_key([dataset.name, rollup.name]), forecast_eval.joined_key(key)) }} as group_key,
    {{ rollup.calendar.months }} as bucket_months,
    {{ rollup.calendar.seconds }} as bucket_seconds,
    {{ rollup.calendar.offset }} as bucket_offset
from {{ series }} as series
{%- if forecast_eval.uses('calendar') %}
cross join (
    select max(starts) as starts, max(first_day) as first_day, max(mean_days) as mean_days
    from {{ calendars }}
    where dataset = {{ forecast_eval.text_literal(dataset.name) }} and frequency = {{ forecast_eval.text_literal(rollup.frequency) }}
) as calendars
{%- endif %}
where dataset_key = {{ dataset.key }}
{%- endfor %}
{%- endfor %}
