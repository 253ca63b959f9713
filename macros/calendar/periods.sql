{#- Regular periods are numbered from 1970. `calendar` is a dataset's (see forecast_calendar.sql), or the prefix of the
    columns that hold one, such as 'settings.period'. That of a dataset or a roll-up may be fiscal. -#}

{% macro period_index(timestamp, calendar) %}
    {% set c = forecast_eval.calendar_terms(calendar) %}
    {% set month = '(extract(year from {0}) - 1970) * 12 + extract(month from {0}) - 1'.format(timestamp) %}
    {% set regular = forecast_eval.by_calendar(c, forecast_eval.floor_divide(month, c.months), forecast_eval.floor_divide(forecast_eval.to_seconds(timestamp) ~ ' - ' ~ c.offset, c.seconds)) %}
    {{ return(c.fiscal.format(regular, forecast_eval.fiscal_index(timestamp, calendar)) if c.get('fiscal') else regular) }}
{% endmacro %}


{% macro period_start(index, calendar) %}
    {% set c = forecast_eval.calendar_terms(calendar) %}
    {% set regular = forecast_eval.by_calendar(
        c,
        forecast_eval.months_after(forecast_eval.literal('1970-01-01', 'timestamp'), '(' ~ index ~ ') * ' ~ c.months),
        forecast_eval.from_seconds('(' ~ index ~ ') * ' ~ c.seconds ~ ' + ' ~ c.offset)) %}
    {{ return(c.fiscal.format(regular, forecast_eval.from_seconds('86400 * ' ~ forecast_eval.fiscal_start_day(index, calendar))) if c.get('fiscal') else regular) }}
{% endmacro %}


{#- The start of the period that holds a timestamp, or of the one so many `periods_later`. -#}
{% macro snap_to_period(timestamp, calendar, periods_later=0) %}
    {{ return(forecast_eval.period_start(forecast_eval.period_index(timestamp, calendar) ~ ' + ' ~ periods_later, calendar)) }}
{% endmacro %}


{% macro day_start(timestamp, days_later=0) %}
    {{ return(forecast_eval.snap_to_period(timestamp, {'months': 0, 'seconds': 86400, 'offset': 0}, days_later)) }}
{% endmacro %}


{#- A time in seconds, moved by `times` the length held in the columns {size}_months and {size}_seconds. -#}
{% macro shift_seconds(seconds, size, times) %}
    {% set moved = forecast_eval.months_after(forecast_eval.from_seconds(seconds), '(' ~ times ~ ') * ' ~ size ~ '_months') %}
    {{ return('(' ~ forecast_eval.to_seconds(moved) ~ ' + (' ~ times ~ ') * ' ~ size ~ '_seconds)') }}
{% endmacro %}


{% macro calendar_terms(calendar) %}
    {% if calendar is mapping %}{{ return(calendar) }}{% endif %}
    {% set may_be_fiscal = not calendar.endswith('snap') and forecast_eval.given_forecasts() | selectattr('calendar') | list %}
    {{ return({
        'months': calendar ~ '_months', 'seconds': calendar ~ '_seconds', 'offset': calendar ~ '_offset',
        'fiscal': 'case when ' ~ calendar ~ '_starts is null then {} else {} end' if may_be_fiscal else none,
    }) }}
{% endmacro %}


{% macro by_calendar(terms, in_months, in_seconds) %}
    {% if terms.months is number %}{{ return(in_months if terms.months else in_seconds) }}{% endif %}
    {{ return('case when ' ~ terms.months ~ ' > 0 then ' ~ in_months ~ ' else ' ~ in_seconds ~ ' end') }}
{% endmacro %}


{#- A number that is the same for periods a whole number of seasons apart. The shift keeps mod() above zero before 1970. -#}
{% macro point_of_season(index, season_length) %}
    {{ return('cast(mod(' ~ index ~ ' + 10000000000, ' ~ season_length ~ ') as integer)') }}
{% endmacro %}


{#- 0 for Monday to 6 for Sunday. -#}
{% macro weekday(timestamp) %}
    {% set week = {'months': 0, 'seconds': 604800, 'offset': 4 * 86400} %}
    {{ return('(' ~ forecast_eval.period_index(timestamp, dict(week, seconds=86400)) ~ ' - 7 * '
        ~ forecast_eval.period_index(timestamp, week) ~ ')') }}
{% endmacro %}


{#- The seconds from the start of its period to a timestamp, on the calendar of the row `settings`. -#}
{% macro second_of_period(timestamp) %}
    {{ return('(' ~ forecast_eval.to_seconds(timestamp) ~ ' - ' ~ forecast_eval.to_seconds(forecast_eval.snap_to_period(timestamp, 'settings.period')) ~ ')') }}
{% endmacro %}


{#- The calendar that folds are cut on: the dataset's, as if it were not fiscal. Only indexes leave that clock. -#}
{% macro fold_calendar() %}
    {{ return({'months': 'settings.period_months', 'seconds': 'settings.period_seconds', 'offset': 'settings.period_offset'}) }}
{% endmacro %}
