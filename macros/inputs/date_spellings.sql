{#- The ways to write a date as text, other than year-month-day. -#}

{% macro month_names() %}{{ return(['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']) }}{% endmacro %}

{% macro week_code() %}{{ return('[0-9]{4} ?w[0-9]{1,2}') }}{% endmacro %}


{#- A column as text with dashes for slashes, and as lower-case words with spaces between them. -#}
{% macro date_text(column) %}
    {% set given = forecast_eval.read_key(column) if column.kind == 'number' else forecast_eval.as_text(column.sql) %}
    {% set text = "replace(trim(" ~ given ~ "), '/', '-')" %}
    {{ return([text, "replace(replace(lower(" ~ text ~ "), '-', ' '), ',', '')"]) }}
{% endmacro %}


{#- Each spelling's `pattern` of words, its first `date` with # for a named month, and the `months` that it spans: 0 for a day. -#}
{% macro date_spellings(dataset) %}
    {% set month = '(' ~ forecast_eval.month_names() | join('|') ~ ')[a-z]*' %}
    {% set year, day = '([0-9]{4})', '([0-9]{1,2})' %}
    {% set recent_year = '(19[0-9]{2}|20[0-9]{2})' %}
    {#- With any other frequency, 202401 may be a week or a quarter. -#}
    {% set numbered = recent_year ~ '( ?m| |)' if dataset and dataset.calendar.months == 1 else year ~ '( ?m| )' %}
    {{ return([
        {'pattern': recent_year ~ '([0-9]{2})([0-9]{2})', 'date': '\\1-\\2-\\3', 'months': 0},
        {'pattern': day ~ ' ' ~ month ~ ' ' ~ year, 'date': '\\3-#-\\1', 'months': 0},
        {'pattern': month ~ ' ' ~ day ~ ' ' ~ year, 'date': '\\3-#-\\2', 'months': 0},
        {'pattern': numbered ~ '(0[1-9]|1[0-2])', 'date': '\\1-\\3-1', 'months': 1},
        {'pattern': month ~ ' ' ~ year, 'date': '\\2-#-1', 'months': 1},
        {'pattern': year ~ ' ' ~ month, 'date': '\\1-#-1', 'months': 1},
        {'pattern': year ~ ' ?(q[1-4])', 'date': '\\1-#-1', 'months': 3},
        {'pattern': '(q[1-4]) ' ~ year, 'date': '\\2-#-1', 'months': 3},
        {'pattern': recent_year, 'date': '\\1-1-1', 'months': 12},
    ]) }}
{% endmacro %}


{#- Weeks that start on another day than Monday are numbered in several ways, which differ by a week in some years. -#}
{% macro has_iso_weeks(dataset) %}
    {% set seconds = dataset.calendar.seconds %}
    {{ return(dataset.is_observed or seconds > 0 and seconds % 604800 == 0 and dataset.week_start == 'monday') }}
{% endmacro %}


{#- The first day of an ISO week, or NULL if the year has no such week. Week 1 holds 4 January and the last 28 December. -#}
{% macro iso_monday(words) %}
    {% set weeks = {'months': 0, 'seconds': 604800, 'offset': 4 * 86400} %}
    {% set bounds = [] %}
    {% for day in ['-01-04', '-12-28'] %}
        {% do bounds.append(forecast_eval.period_index(forecast_eval.as_timestamp('substr(' ~ words ~ ", 1, 4) || '" ~ day ~ "'"), weeks)) %}
    {% endfor %}
    {% set number = 'cast(' ~ forecast_eval.replace_pattern(words, '^.*w', '') ~ ' as integer)' %}
    {{ return('case when {} between 1 and {} - {} + 1 then {} end'.format(
        number, bounds[1], bounds[0], forecast_eval.period_start(bounds[0] ~ ' + ' ~ number ~ ' - 1', weeks))) }}
{% endmacro %}


{#- Text that is a date, but not one that fits the dataset's periods, as a list of (column, condition, advice).
    A date with no time passes below a day, as some tools write midnight that way. -#}
{% macro misfit_spellings(column, dataset, names_periods) %}
    {% set text, words = forecast_eval.date_text(column) %}
    {% set is_unusual = text ~ " not like '____-__-__%' and " %}
    {% set faults = [] %}
    {% set coarser = forecast_eval.date_spellings(none) | selectattr('months', 'gt', dataset.calendar.months) | map(attribute='pattern') | list %}
    {% if coarser and not dataset.is_observed %}
        {% do faults.append((column, is_unusual ~ forecast_eval.matches(words, coarser | join('|')),
            'names a month, quarter or year, which is longer than a period of `frequency: ' ~ dataset.frequency
            ~ '`. Change `frequency`, or write a date. An ISO week is written 2024-W01.')) %}
    {% endif %}
    {% if names_periods and not forecast_eval.has_iso_weeks(dataset) %}
        {% do faults.append((column, is_unusual ~ forecast_eval.matches(words, forecast_eval.week_code()),
            'is an ISO week, which needs `frequency: week` and `week_start: monday`. For other weeks, give a date in each.')) %}
    {% endif %}
    {% if names_periods %}
        {% do faults.append((column, "({0} like '% 24:00%' or {0} like '%T24:00%')".format(forecast_eval.as_text(column.sql)),
            'names a period by its end, so it would join the next day. Give each period its start, in every input, as in `period: cast('
            ~ column.setting ~ " as timestamp) - interval '1 hour'`. See Hour-ending data in docs/recipes.md.")) %}
    {% endif %}
    {{ return(faults) }}
{% endmacro %}
