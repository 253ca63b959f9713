{#- A fiscal calendar is three columns beside those of a regular one: `_starts`, the first day of each period and of the
    one after them, six digits each; `_first_day`; and `_mean_days`. No period starts a whole period from where the mean
    would put it, so a date's period is a guess and one correction, and needs no join. -#}

{% macro fiscal_start_day(index, calendar) %}
    {{ return((
        'case when {i} between 0 and length({c}_starts) / 6 - 1 then cast(substr({c}_starts, cast(6 * {i} + 1 as integer), 6) as bigint) - 500000'
        ~ ' else {c}_first_day + cast(floor({i} * {c}_mean_days) as bigint) end'
    ).format(i='(' ~ index ~ ')', c=calendar)) }}
{% endmacro %}


{% macro fiscal_index(timestamp, calendar) %}
    {% set day = forecast_eval.floor_divide(forecast_eval.to_seconds(timestamp), 86400) %}
    {% set guess = forecast_eval.floor_divide(day ~ ' - ' ~ calendar ~ '_first_day', calendar ~ '_mean_days') %}
    {{ return('{0} + case when {1} < {2} then -1 when {1} >= {3} then 1 else 0 end'.format(
        guess, day, forecast_eval.fiscal_start_day(guess, calendar), forecast_eval.fiscal_start_day(guess ~ ' + 1', calendar))) }}
{% endmacro %}


{#- Those three columns of `rows`, named for the calendar `name` and each followed by a comma, if any dataset is fiscal. -#}
{% macro fiscal_columns(rows, name) %}
    {% set items = [] %}
    {% for column in (['starts', 'first_day', 'mean_days'] if forecast_eval.uses('calendar') else []) %}
        {% do items.append(rows ~ column ~ ' as ' ~ name ~ '_' ~ column ~ ', ') %}
    {% endfor %}
    {{ return(items | join) }}
{% endmacro %}


{#- A `when` clause for dates from `first` to `last` that the calendar of the row `settings` does not cover. -#}
{% macro outside_calendar(first, last) -%}
    {%- if forecast_eval.uses('calendar') %}
    when
        settings.period_starts is not null and ({{ forecast_eval.period_index(first, 'settings.period') }} < 0
            or {{ forecast_eval.period_index(last, 'settings.period') }} >= length(settings.period_starts) / 6 - 1)
        then {{ forecast_eval.sentence(
            'dates from {} to {} reach beyond the whole periods of the calendar. Extend the date table, or leave them out with where.',
            [first, last]) }}
    {%- endif %}
{%- endmacro %}


{% macro calendar_problems(settings) -%}
{{ forecast_eval.of_required('forecast', "select dataset, calendar_problem as problem from " ~ settings ~ " where calendar_problem is not null") }}
{%- endmacro %}
