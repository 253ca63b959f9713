{% macro actuals_settings(dataset) %}
    {% set place = dataset.place ~ '.actuals' %}
    {% set actuals = forecast_eval.checked_input(place, dataset.actuals, {
        'period': {'kind': 'column', 'required': true},
        'value': {'kind': 'column', 'required': true},
        'missing': {'one_of': ['unknown'] if dataset.is_observed else ['unknown', 'zero'], 'default': 'unknown'},
        'aggregate': {'one_of': ['sum', 'mean']},
        'known_at': {'kind': 'column'},
        'revisions': {'one_of': ['first', 'latest']},
        'weight': {'kind': 'column'},
        'until': {'kind': 'column'},
    }) %}
    {% if actuals.revisions and not actuals.known_at %}
        {% do forecast_eval.refuse_setting(place ~ '.revisions', 'needs known_at, which tells one restatement from another.') %}
    {% endif %}
    {{ return(actuals) }}
{% endmacro %}


{#- The key columns of an input other than the actuals, in the order of the dataset's own. -#}
{% macro input_series(input, dataset) %}
    {% set columns = dataset.series.values() | list if input.series is none else input.series %}
    {% if columns | length != dataset.series | length %}
        {% do forecast_eval.refuse_setting(input.place ~ '.series', 'expected ' ~ dataset.series | length ~ ' columns, one for each of ['
            ~ dataset.series | join(', ') ~ '], got ' ~ columns | length ~ '.') %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{% macro predictions_settings(dataset) %}
    {% set inputs = [] %}
    {% for given in forecast_eval.as_list(dataset.predictions) %}
        {% set place = dataset.place ~ '.predictions[' ~ loop.index ~ ']' %}
        {% set input = forecast_eval.checked_input(place, given, {
            'period': {'kind': 'column', 'required': true},
            'series': {'kind': 'list', 'of': 'column'},
            'value': {'kind': 'column'},
            'name': {'kind': 'text'},
            'model': {'kind': 'column'},
            'model_columns': {},
            'made_at': {'kind': 'column'},
            'valid_to': {'kind': 'column'},
            'cutoff': {'kind': 'column'},
            'horizon': {'kind': 'column'},
            'role': {'one_of': ['model', 'benchmark'], 'default': 'model'},
            'quantiles': {'kind': 'mapping'},
            'intervals': {'kind': 'list', 'of': 'number'},
            'quantile_level': {'kind': 'column'},
        }) %}
        {% do forecast_eval.exactly_one(place, input, ['made_at', 'cutoff', 'horizon']) %}
        {% if input.valid_to and not input.made_at %}
            {% do forecast_eval.refuse_setting(place ~ '.valid_to', 'needs made_at, the time from which a row is valid.') %}
        {% endif %}
        {% do input.update({
            'label': 'predictions' ~ ('_' ~ loop.index if not loop.first else ''),
            'key': forecast_eval.setting_key([dataset.name, loop.index, input.ref or input.source, input.role]),
            'series': forecast_eval.input_series(input, dataset),
            'cells': forecast_eval.prediction_cells(input),
            'has_fixed_horizon': (input.horizon or '').isdigit(),
        }) %}
        {% do inputs.append(input) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{#- The values that one row of a predictions table holds, each as {model, level, column}. `model` is none where a column
    names it, and `level` is none for a point prediction. One cell per model `counts` in the audit. -#}
{% macro prediction_cells(input) %}
    {% set place = input.place %}
    {% set quantiles = forecast_eval.quantile_columns(input) %}
    {% if forecast_eval.exactly_one(place, input, ['name', 'model', 'model_columns']) != 'model_columns' %}
        {% if not input.value and not quantiles %}
            {% do forecast_eval.refuse_setting(place, '`value` is required, unless there are `quantiles` or `model_columns`.') %}
        {% endif %}
        {% set models = {input.name: input.value} %}
    {% elif input.value or not input.model_columns %}
        {% do forecast_eval.refuse_setting(place, '`model_columns` names one or more columns, and takes the place of `value`.') %}
    {% elif input.model_columns is mapping %}
        {% set models = input.model_columns %}
    {% else %}
        {% set names = forecast_eval.checked_value(place ~ '.model_columns', input.model_columns, {'kind': 'list'}) %}
        {% set models = dict(zip(names, names)) %}
    {% endif %}

    {% set cells = [] %}
    {% for name, point in models.items() %}
        {% set point = forecast_eval.checked_value(place ~ '.model_columns', point, {'kind': 'column'}) if input.model_columns else point %}
        {% do cells.append({'model': name, 'level': none, 'column': point, 'counts': true}) if point %}
        {% for level, column in quantiles.items() %}
            {% if '{model}' not in column and models | length > 1 or '{model}' in column and input.model %}
                {% do forecast_eval.refuse_setting(place ~ '.quantiles',
                    'write {model} in each column when there are several model_columns, and not beside `model`; got `' ~ column ~ '`.') %}
            {% endif %}
            {% do cells.append({
                'model': name, 'level': level, 'counts': loop.first and not point,
                'column': column.replace('{model}', point if input.model_columns else name or '')}) %}
        {% endfor %}
    {% endfor %}
    {{ return(cells) }}
{% endmacro %}


{#- level: column. `intervals: [80]` stands for the columns {model}-lo-80 and {model}-hi-80 that statsforecast writes. -#}
{% macro quantile_columns(input) %}
    {% set given = dict(input.quantiles or {}) %}
    {% for width in input.intervals or [] %}
        {% set name = forecast_eval.number_text(width) %}
        {% do given.update({(100 - width) / 200: '{model}-lo-' ~ name, (100 + width) / 200: '{model}-hi-' ~ name}) %}
    {% endfor %}
    {% if given and input.quantile_level %}
        {% do forecast_eval.refuse_setting(input.place, 'set `quantile_level` for a long table or `quantiles` for a wide one, not both.') %}
    {% endif %}
    {% set columns = {} %}
    {% for text, column in given.items() %}
        {% set level = forecast_eval.checked_value(input.place ~ '.quantiles', text, {'kind': 'number', 'percent': true}) %}
        {% if not 0 < level < 1 %}
            {% do forecast_eval.refuse_setting(input.place ~ '.quantiles',
                'expected levels between 0 and 1, such as 0.9, got `' ~ text ~ '`.') %}
        {% endif %}
        {% do columns.update({level: forecast_eval.checked_value(input.place ~ '.quantiles', column, {'kind': 'column'})}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}
