{#- Lengths of time are {months, seconds}, one of them zero. A calendar adds `offset`: the seconds from 1970-01-01 to
    the start of its period 0. -#}

{#- `15 minutes` or `month` as {count, unit, months, seconds}, where `unit` is the calendar of one minute or month. -#}
{% macro parse_span(text, week_offset) %}
    {% set units = {'minute': (0, 60), 'hour': (0, 3600), 'day': (0, 86400), 'week': (0, 604800), 'month': (1, 0), 'quarter': (3, 0),
        'year': (12, 0)} %}
    {% set parts = modules.re.fullmatch('(\\d{1,7})? *(' ~ units | join('|') ~ ')s?', text | lower | trim) %}
    {% if not parts %}{{ return(none) }}{% endif %}
    {% set count = (parts[1] or 1) | int %}
    {% set months, seconds = units[parts[2]] %}
    {{ return({
        'count': count, 'months': count * months, 'seconds': count * seconds,
        'unit': {'months': months, 'seconds': seconds, 'offset': week_offset % 604800 if parts[2] == 'week' else 0},
    }) }}
{% endmacro %}


{% macro frequency_setting(place, text, week_offset) %}
    {% set span = forecast_eval.parse_span(text, week_offset) %}
    {% set is_weeks = span and span.unit.seconds == 604800 and 1 <= span.count <= 52 %}
    {% if not span or not (span.count == 1 or is_weeks or span.seconds and 86400 % span.seconds == 0) %}
        {% do forecast_eval.refuse_setting(place, 'expected N minutes or N hours (dividing a day evenly), hour, day, week, N weeks, month, quarter, year or observed, got `' ~ text ~ '`.') %}
    {% endif %}
    {{ return(dict(span.unit, months=span.months, seconds=span.seconds, offset=week_offset % span.seconds if is_weeks else 0)) }}
{% endmacro %}


{#- Whether a length of time is always a whole number of a calendar's periods. -#}
{% macro is_made_of(length, calendar) %}
    {% if calendar.months %}{{ return(length.seconds == 0 and length.months % calendar.months == 0) }}{% endif %}
    {{ return((86400 if length.months else length.seconds) % calendar.seconds == 0) }}
{% endmacro %}


{#- `week_start` as a day's name, and `week_offset`: the seconds from 1970 to the start of some week. Nothing tells which
    weeks pair up into fortnights, so there it must be a date on which one began. -#}
{% macro week_settings(dataset) %}
    {% set place = dataset.place ~ '.week_start' %}
    {% set weekdays = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'] %}
    {% set given = (dataset.week_start or 'monday') | lower | trim %}
    {% set date = forecast_eval.date_setting(given, 'UTC') if '-' in given else none %}
    {% if not date and given not in weekdays %}
        {% do forecast_eval.refuse_setting(place, 'expected one of ' ~ weekdays | join(', ') ~ ', or a date, got `' ~ given ~ '`.') %}
    {% endif %}

    {% set frequencies = [dataset.frequency] + dataset.rollups.values() | select('mapping') | map(attribute='frequency') | select | list %}
    {% set frequencies = render(frequencies | join(', ')) | lower %}
    {% set several = modules.re.search('\\b0*([2-9]|[1-9]\\d+) *weeks?', frequencies) %}
    {% if several and not date %}
        {% do forecast_eval.refuse_setting(place, 'periods of `' ~ several.group(0)
            ~ '` could start in any week. Give the first day of one of yours, as in `week_start: 2024-01-01`.') %}
    {% elif dataset.week_start and 'week' not in frequencies ~ render(dataset.backtest | string) | lower %}
        {% do forecast_eval.refuse_setting(place, 'it has no effect, as neither `frequency`, a roll-up nor the backtest is in weeks.') %}
    {% endif %}
    {% set days = (date - modules.datetime.date(1970, 1, 1)).days if date else (weekdays.index(given) + 4) % 7 %}
    {{ return({'week_start': weekdays[(days + 3) % 7], 'week_offset': days * 86400}) }}
{% endmacro %}


{% macro calendar_settings(dataset) %}
    {% do dataset.update(forecast_eval.week_settings(dataset)) %}
    {% set is_observed = dataset.frequency | lower | trim == 'observed' %}
    {#- Observed dates are told apart to the second, and then numbered in order. -#}
    {% set calendar = {'months': 0, 'seconds': 1, 'offset': 0} if is_observed
        else forecast_eval.frequency_setting(dataset.place ~ '.frequency', dataset.frequency, dataset.week_offset) %}
    {% set usual_season = 1 if is_observed else 12 // calendar.months if calendar.months
        else 604800 // calendar.seconds if calendar.seconds < 604800
        else 52 * 604800 // calendar.seconds if (52 * 604800) % calendar.seconds == 0 else 1 %}

    {% set within = none %}
    {% if dataset.match_within %}
        {% set within = forecast_eval.parse_span(dataset.match_within ~ (' days' if dataset.match_within.isdigit() else ''), 0) %}
        {% if not within or not is_observed %}
            {% do forecast_eval.refuse_setting(dataset.place ~ '.match_within',
                'expected a span such as `10 days`, with frequency: observed; got `' ~ dataset.match_within ~ '`.') %}
        {% endif %}
    {% endif %}

    {% set through = dataset.complete_through %}
    {{ return({
        'is_observed': is_observed,
        'calendar': calendar,
        'season_length': dataset.season_length or usual_season,
        'match_seconds': within.seconds + within.months * 2629800 if within else none,
        'has_clock_changes': not is_observed and 0 < calendar.seconds <= 3600 and dataset.timezone != 'UTC',
        'complete_until': modules.datetime.datetime(through.year, through.month, through.day) + modules.datetime.timedelta(days=1)
            if through else forecast_eval.local_now(dataset.timezone),
    }) }}
{% endmacro %}
