-- One row per series, period and event that touches it. A row with a `problem` stops the run.
{{ config(enabled=forecast_eval.uses('events'),
    post_hook='{{ forecast_eval.stop_on_forecast_problems(forecast_eval.event_problems(this)) }}') }}

{%- set selects, profile = joiner('union all'), ref('forecast_eval', 'int_forecast_profile') %}

with events as (
    {%- for dataset in (forecast_eval.forecast_datasets() if forecast_eval.uses('events') else []) %}
    {%- for given in dataset.events %}
    {%- set wanted = {'start': given.date or given.start, 'end': given.end, 'event': given.event} %}
    {%- for name, column in given.series.items() %}{% do wanted.update({'key_' ~ name: column}) %}{% endfor %}
    {%- set input = forecast_eval.open_input(given, wanted) %}
    {%- set columns = input.columns %}
    {{ selects() }}
    select
        {{ dataset.key }} as dataset_key,
        {{ forecast_eval.text_literal(given.place.split('.')[-1]) }} as input,
        series.series_key,
        typed.event,
        typed.start_at,
        typed.end_at,
        {{ given.exclude | lower }} as is_excluded,
        typed.problem
    from (
        select
            {{ dataset.key }} as dataset_key,
            {%- for name in given.series %}
            {{ forecast_eval.read_key(columns['key_' ~ name]) }} as key_{{ loop.index }},
            {%- endfor %}
            {{ forecast_eval.label(forecast_eval.read_key(columns.event)) if given.event else forecast_eval.text_literal(given.name) }}
                as event,
            {{ forecast_eval.read_time(columns.start, dataset.timezone) }} as start_at,
            {{ forecast_eval.read_time(columns.get('end') or columns.start, dataset.timezone) }} as end_at,
            {{ forecast_eval.unreadable(times=[columns.start, columns.get('end')]) }} as problem
        {{ input.rows }}
    ) as typed
    -- A row with a blank key is for every series.
    left join (select * from {{ profile }} where series_key is not null) as series
        on
            typed.dataset_key = series.dataset_key
            {%- for name in given.series %}
            and coalesce(nullif(typed.key_{{ loop.index }}, '') = series.{{ forecast_eval.output_name(name) }},
                nullif(typed.key_{{ loop.index }}, '') is null)
            {%- endfor %}
    {%- endfor %}
    {%- endfor %}
),

-- A date lasts its day. An end with a time of day is not part of the event, and one that is blank has not come yet.
spans as (
    select
        events.*,
        settings.is_observed,
        {{ forecast_eval.to_seconds('greatest(events.start_at, ' ~ forecast_eval.day_start('settings.first_at') ~ ')') }} as first_second,
        least(
            case
                when events.end_at is null then {{ forecast_eval.to_seconds('settings.complete_until') }}
                when events.end_at = events.start_at and events.end_at > {{ forecast_eval.day_start('events.end_at') }}
                    then {{ forecast_eval.to_seconds('events.end_at') }}
                else {{ forecast_eval.to_seconds(forecast_eval.observed_period_end('events.end_at')) }} - 1
            end,
            {{ forecast_eval.to_seconds('case when settings.is_complete_until_given then settings.complete_until else '
                ~ forecast_eval.day_start('settings.last_at', 1) ~ ' end') }}
        ) as last_second
    from events
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on events.dataset_key = settings.dataset_key
    where events.series_key is not null and events.start_at is not null
),

regular_spans as (
    select
        spans.*,
        {{ forecast_eval.period_index(forecast_eval.from_seconds('spans.first_second'), 'settings.period') }} as first_index,
        {{ forecast_eval.period_index(forecast_eval.from_seconds('spans.last_second'), 'settings.period') }} as last_index
    from spans
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on spans.dataset_key = settings.dataset_key
    where not spans.is_observed and spans.first_second <= spans.last_second
),

periods as (
    select dataset_key, series_key, indexes.i as period_index, event, is_excluded
    from regular_spans
    {{ forecast_eval.join_integers('indexes', 'regular_spans.first_index', 'regular_spans.last_index') }}

    union all

    select spans.dataset_key, spans.series_key, observed.period_index, spans.event, spans.is_excluded
    from spans
    inner join {{ forecast_eval.optional_ref('int_forecast_observed_periods') }} as observed on spans.series_key = observed.series_key
    where observed.period_second between spans.first_second and spans.last_second
),

problems as (
    select
        dataset_key,
        min(input) || ': ' || coalesce(
            min(problem),
            min(case when end_at < start_at
                then {{ forecast_eval.sentence('`{}` ends on {}, before it starts.', ['event', 'end_at']) }} end),
            case when count(start_at) > 0 and count(case when start_at is not null then series_key end) = 0
                then 'no row matches a series of the actuals. Make the keys agree with an expression in series.' end
        ) as problem
    from events
    group by dataset_key, input
)

select
    dataset_key,
    series_key,
    period_index,
    event,
    max(case when is_excluded then 1 else 0 end) = 1 as is_excluded,
    {{ forecast_eval.as_text('null') }} as problem
from periods
group by dataset_key, series_key, period_index, event

union all

select dataset_key, null, null, null, false, problem from problems
where problem is not null
