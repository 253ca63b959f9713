{#- A segment is of the series (int_forecast_segments), of the calendar, or of a series' period: a column of the actuals
    that varies, or `event`. -#}

{#- The value of the calendar segment that the SQL `segment` names; NULL for any other. -#}
{% macro calendar_segment(segment, period) -%}
    {%- set weekday -%}
        case {{ forecast_eval.weekday(period) }}
        {%- for name in ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] %} when {{ loop.index0 }} then '{{ name }}'
        {%- endfor %} end
    {%- endset -%}
    {%- set two_digits = "lpad(" ~ forecast_eval.as_text('cast(extract({} from ' ~ period ~ ') as integer)') ~ ", 2, '0')" -%}
    {%- set time = two_digits.format('hour') ~ " || ':' || " ~ two_digits.format('minute') -%}
    case {{ segment }}
        when 'weekday' then {{ weekday }}
        when 'time_of_day' then {{ time }}
        when 'weekday_time' then {{ weekday }} || ' ' || {{ time }}
        when 'month_of_year' then {{ two_digits.format('month') }}
    end
{%- endmacro %}


{#- A query for the dataset_key and `segment` of each segment of a kind: `calendar`, or `period`. -#}
{% macro segments_of(kind) -%}
{%- set rows, columns = [], [] -%}
{%- for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping -%}
    {%- set settings = forecast_eval.series_settings('forecast_datasets.' ~ name, given) -%}
    {%- for segment in settings.segments if segment not in settings.series -%}
        {%- if segment in settings.attributes -%}
            {%- do columns.append([forecast_eval.setting_key(name), segment]) if kind == 'period' -%}
        {%- elif segment in (forecast_eval.calendar_segments() if kind == 'calendar' else ['event']) -%}
            {%- do rows.append({'dataset_key': forecast_eval.setting_key(name), 'segment': segment}) -%}
        {%- endif -%}
    {%- endfor -%}
{%- endfor -%}
{{ forecast_eval.literal_rows({'dataset_key': 'bigint', 'segment': 'text'}, rows) }}
{%- for key, segment in columns %}
union all
select distinct dataset_key, {{ forecast_eval.text_literal(segment) }} from {{ ref('forecast_eval', 'int_forecast_profile') }}
where dataset_key = {{ key }} and {{ forecast_eval.output_name('varies_' ~ segment) }}
{%- endfor %}
{%- endmacro %}


{#- The join to `period_values`, the values of the `period` segments, for `rows` with series_key and period_index. -#}
{% macro join_period_values(rows, segment) -%}
left join (
    {{ forecast_eval.literal_rows({'series_key': 'bigint', 'period_index': 'bigint', 'segment': 'text', 'segment_value': 'text'}, []) }}
    {%- for name in forecast_eval.attribute_names() %}
    union all
    select series_key, period_index, {{ forecast_eval.text_literal(name) }}, {{ forecast_eval.label(forecast_eval.output_name(name)) }}
    from {{ ref('forecast_eval', 'int_forecast_period_columns') }}
    {%- endfor %}
    {%- if forecast_eval.uses('events') %}
    union all
    select series_key, period_index, 'event', event from {{ ref('forecast_eval', 'int_forecast_events') }}
    {%- endif %}
) as period_values
    on {{ rows }}.series_key = period_values.series_key and {{ rows }}.period_index = period_values.period_index
        and {{ segment }} = period_values.segment
{%- endmacro %}


{% macro period_value(segment) %}
    {{ return("coalesce(period_values.segment_value, case when " ~ segment ~ " = 'event' then '(none)' else '(null)' end)") }}
{% endmacro %}


{#- The join to `left_out`, which has a row where an event excludes the period of `rows`. -#}
{% macro join_excluded(rows) -%}
left join (select distinct series_key, period_index from {{ ref('forecast_eval', 'int_forecast_events') }} where is_excluded) as left_out
    on {{ rows }}.series_key = left_out.series_key and {{ rows }}.period_index = left_out.period_index
{%- endmacro %}


{% macro event_problems(events) -%}
select settings.dataset, events.problem
from {{ events }} as events
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on events.dataset_key = settings.dataset_key
where events.problem is not null
{%- endmacro %}
