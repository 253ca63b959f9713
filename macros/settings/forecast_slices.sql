{#- The settings that cut a dataset by time: `events`, `calendar`, and the segments that follow from a period. -#}

{% macro calendar_segments() %}{{ return(['weekday', 'time_of_day', 'weekday_time', 'month_of_year']) }}{% endmacro %}


{#- Each input of `events`. `series` is name: column, for those of the dataset's key columns that the input has. -#}
{% macro events_settings(dataset) %}
    {% set inputs, column = [], {'kind': 'column'} %}
    {% for given in forecast_eval.as_list(dataset.events) %}
        {% set place = dataset.place ~ '.events[' ~ loop.index ~ ']' %}
        {% set input = forecast_eval.checked_input(place, given, {
            'date': column, 'start': column, 'end': column, 'name': {'kind': 'text'}, 'event': column, 'series': {},
            'exclude': {'kind': 'flag', 'default': false},
        }) %}
        {% do forecast_eval.exactly_one(place, input, ['name', 'event']) %}
        {% if (forecast_eval.exactly_one(place, input, ['date', 'start']) == 'start') != (input.end is not none) %}
            {% do forecast_eval.refuse_setting(place, 'set `date`, or both `start` and `end`.') %}
        {% endif %}
        {% set keys = forecast_eval.named_columns(place ~ '.series', input.series, []) %}
        {% if keys | reject('in', dataset.series) | list %}
            {% if input.series is mapping or keys | length != dataset.series | length %}
                {% do forecast_eval.refuse_setting(place ~ '.series', 'expected a column for each of [' ~ dataset.series | join(', ')
                    ~ '], or some of those as name: column.') %}
            {% endif %}
            {% set keys = dict(zip(dataset.series, keys.values())) %}
        {% endif %}
        {% do inputs.append(dict(input, series=keys)) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{#- The user's date table. `columns` is frequency: the column that names such periods. -#}
{% macro fiscal_settings(dataset) %}
    {% set place, column, columns = dataset.place ~ '.calendar', {'kind': 'column'}, {} %}
    {% set input = forecast_eval.checked_input(place, dataset.given.calendar, {
        'date': {'kind': 'column', 'required': true}, 'week': column, 'month': column, 'quarter': column, 'year': column,
    }) %}
    {% for name in ['week', 'month', 'quarter', 'year'] if input[name] %}{% do columns.update({name: input[name]}) %}{% endfor %}
    {% if not columns or dataset.is_observed or dataset.frequency | lower | trim not in columns and not 0 < dataset.calendar.seconds <= 86400 %}
        {% do forecast_eval.refuse_setting(place, 'give a column for week, month, quarter or year. Unless `frequency` is a day or less, '
            ~ 'it must be one of those given; got `' ~ dataset.frequency ~ '`.') %}
    {% endif %}
    {{ return(dict(input, columns=columns)) }}
{% endmacro %}
