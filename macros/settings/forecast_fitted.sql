{#- The settings of the models that the package fits or chooses itself: `champion`, `forecasters` and `signals`. -#}

{#- `champion` is whether the choice is scored, or none for the default. No `champion_candidates` means all. -#}
{% macro champion_settings(dataset) %}
    {% set place = dataset.place ~ '.champion' %}
    {% if dataset.champion is not mapping %}
        {% set scored = none if dataset.champion is none else forecast_eval.checked_value(place, dataset.champion, {'kind': 'flag'}) %}
        {{ return({'champion': scored, 'champion_candidates': []}) }}
    {% endif %}
    {% set champion = forecast_eval.checked(place, dataset.champion, {'candidates': {'kind': 'list'}, 'scored': {'kind': 'flag'}}) %}
    {% if champion.candidates == [] %}{% do forecast_eval.refuse_setting(place ~ '.candidates', 'expected at least one.') %}{% endif %}
    {{ return({'champion': champion.scored, 'champion_candidates': champion.candidates or []}) }}
{% endmacro %}


{#- Each forecaster as {name, class, function, params, gaps, scope, timeout, quantiles, covariates}. `quantiles` includes
    those of `level`, and `covariates` is name: staged column of the signals. -#}
{% macro forecaster_settings(dataset) %}
    {% set forecasters = [] %}
    {% for name, given in dataset.forecasters.items() %}
        {% set place = dataset.place ~ '.forecasters.' ~ name %}
        {% do forecast_eval.refuse_without_python(place) %}
        {% set forecaster = forecast_eval.checked(place, given, {
            'class': {'kind': 'text'},
            'function': {'kind': 'text'},
            'params': {'kind': 'mapping', 'default': {}},
            'gaps': {'one_of': ['interpolate', 'keep'], 'default': 'interpolate'},
            'scope': {'one_of': ['series', 'dataset'], 'default': 'series'},
            'covariates': {'kind': 'list', 'default': []},
            'quantiles': {'kind': 'list', 'of': 'number', 'default': []},
            'level': {'kind': 'list', 'of': 'number', 'default': []},
            'timeout': {'kind': 'number', 'min': 0.1, 'default': 3600},
        }) %}
        {% set kind = forecast_eval.exactly_one(place, forecaster, ['class', 'function']) %}
        {% if not modules.re.fullmatch('\\w+(\\.\\w+)+', forecaster[kind]) %}
            {% do forecast_eval.refuse_setting(place ~ '.' ~ kind, 'expected a module and a name, such as '
                ~ ('statsforecast.models.AutoETS' if kind == 'class' else 'my_team.models.predict') ~ ', got `' ~ forecaster[kind]
                    ~ '`.') %}
        {% endif %}
        {% if name in dataset.baselines or dataset.signals and name in dataset.signals.models | map(attribute='model') %}
            {% do forecast_eval.refuse_setting(place, 'a baseline or a signal model has this name. Rename the forecaster.') %}
        {% endif %}
        {% if forecaster.scope == 'dataset' and kind == 'class' %}
            {% do forecast_eval.refuse_setting(place, '`scope: dataset` needs a `function`, which takes (history, future).') %}
        {% endif %}
        {% do forecasters.append(dict(
            forecaster,
            name=name | string,
            params=forecast_eval.json_ready(forecaster.params),
            quantiles=forecast_eval.forecaster_quantiles(place, forecaster),
            covariates=forecast_eval.forecaster_covariates(place ~ '.covariates', forecaster, dataset.signals),
        )) %}
    {% endfor %}
    {{ return(forecasters) }}
{% endmacro %}


{% macro forecaster_quantiles(place, forecaster) %}
    {% set quantiles = [] %}
    {% for quantile in forecaster.quantiles %}
        {% if not 0 < quantile | round(6) < 1 %}
            {% do forecast_eval.refuse_setting(place ~ '.quantiles', 'expected levels between 0 and 1, such as 0.9, got `' ~ quantile ~ '`.') %}
        {% endif %}
        {% do quantiles.append(quantile | round(6)) %}
    {% endfor %}
    {% for level in forecaster.level %}
        {% if not 1 <= level <= 99.99 %}
            {% do forecast_eval.refuse_setting(place ~ '.level', 'expected percentages from 1 to 99.99, such as 80, got `' ~ level ~ '`.') %}
        {% endif %}
        {% do quantiles.extend([(0.5 - level / 200) | round(6), (0.5 + level / 200) | round(6)]) %}
    {% endfor %}
    {{ return(quantiles | unique | sort | list) }}
{% endmacro %}


{% macro forecaster_covariates(place, forecaster, signals) %}
    {% set names = signals.columns | list if signals else [] %}
    {% set covariates = {} %}
    {% for given in forecaster.covariates %}
        {% set name = forecast_eval.snake_case(given) %}
        {% if forecaster.scope != 'dataset' %}
            {% do forecast_eval.refuse_setting(place, 'only a forecaster with `scope: dataset` takes covariates.') %}
        {% elif name not in names %}
            {% do forecast_eval.refuse_setting(place, 'expected names from signals.columns (' ~ (names | join(', ') or 'none') ~ '), got `' ~ given ~ '`.') %}
        {% elif given in ['unique_id', 'ds', 'y'] %}
            {% do forecast_eval.refuse_setting(place, 'the frames have a column `' ~ given ~ '` already. Rename the signal.') %}
        {% endif %}
        {% do covariates.update({given: forecast_eval.signal_columns(names | length)[names.index(name)]}) %}
    {% endfor %}
    {{ return(covariates) }}
{% endmacro %}


{#- The forecasters of `datasets`, or of all, as written. -#}
{% macro given_forecasters(datasets=none) %}
    {% set forecasters = [] %}
    {% for dataset in datasets or forecast_eval.given_forecasts() if dataset.get('forecasters') is mapping %}
        {% do forecasters.extend(dataset.forecasters.values() | select('mapping') | list) %}
    {% endfor %}
    {{ return(forecasters) }}
{% endmacro %}


{#- The keys of the datasets that have a forecaster with `scope: dataset`, as a SQL list; empty for none. -#}
{% macro whole_dataset_keys() %}
    {% set keys = [] %}
    {% for name, given in forecast_eval.given_datasets('forecast').items() if given is mapping and given.get('forecasters') %}
        {% for forecaster in forecast_eval.given_forecasters([given]) if forecast_eval.as_word(forecaster.get('scope')) == 'dataset' %}
            {% do keys.append(forecast_eval.setting_key(name)) %}
        {% endfor %}
    {% endfor %}
    {{ return(keys | unique | join(', ')) }}
{% endmacro %}


{#- A free-form setting as the user meant it. dbt leaves Jinja unrendered, reads 1e-6 as text, and reads an unquoted
    date as an object that JSON cannot hold. -#}
{% macro json_ready(given) %}
    {% if given is mapping %}
        {% set entries = {} %}
        {% for key in given %}{% do entries.update({key | string: forecast_eval.json_ready(given[key])}) %}{% endfor %}
        {{ return(entries) }}
    {% elif given is string %}
        {% set text = render(given) if '{{' in given else given %}
        {% if modules.re.fullmatch('[-+]?(\\d+\\.?\\d*|\\.\\d+)[eE][-+]?\\d+', text) %}{{ return(text | float) }}{% endif %}
        {% set is_literal = text != given and modules.re.fullmatch('-?(0|[1-9]\\d*)(\\.\\d+)?|true|false', text | lower) %}
        {{ return(fromjson(text | lower) if is_literal else text) }}
    {% elif given is sequence %}
        {% set items = [] %}
        {% for item in given %}{% do items.append(forecast_eval.json_ready(item)) %}{% endfor %}
        {{ return(items) }}
    {% endif %}
    {{ return(given if given is none or given is number else given | string) }}
{% endmacro %}


{#- The checked `signals`. `columns` is name: column, and `models` lists the regressions to run. -#}
{% macro signals_settings(dataset) %}
    {% set place = dataset.place ~ '.signals' %}
    {% do forecast_eval.refuse_without_python(place) %}
    {% set input = forecast_eval.checked_input(place, dataset.signals, {
        'period': {'kind': 'column', 'required': true},
        'columns': {'required': true},
        'series': {'kind': 'list', 'of': 'column'},
        'known_at': {'kind': 'column'},
        'fits': {'kind': 'list', 'one_of': ['panel', 'individual'], 'default': ['panel', 'individual'] if dataset.series
            else ['individual']},
    }) %}
    {#- Signals may be there only as covariates. -#}
    {% set has_covariates = forecast_eval.given_forecasters([dataset.given]) | selectattr('covariates') | list %}
    {% for key in (['columns'] if has_covariates else ['columns', 'fits']) if not input[key] %}
        {% do forecast_eval.refuse_setting(place ~ '.' ~ key, 'expected at least one.') %}
    {% endfor %}
    {% set columns = forecast_eval.named_columns(place ~ '.columns', input.columns, []) %}
    {{ return(dict(
        input,
        label='signals',
        key=forecast_eval.setting_key([dataset.name, 'signals']),
        series=forecast_eval.input_series(input, dataset),
        columns=columns,
        models=forecast_eval.signal_models(columns | list, input.fits | unique | list),
    )) }}
{% endmacro %}


{#- For each fit: all signals together, each alone, and none, which shows what the regression achieves without them.
    `inputs` are staged columns. The first fit `is_judged` in forecast_signals. -#}
{% macro signal_models(names, fits) %}
    {% set staged = forecast_eval.signal_columns(names | length) %}
    {% set models = [] %}
    {% for fit in fits %}
        {% set shared = {'fit': fit, 'is_judged': loop.first} %}
        {% do models.append(dict(shared, model='signals_' ~ fit, inputs=staged)) if names | length > 1 %}
        {% for name, column in zip(names, staged) %}
            {% do models.append(dict(shared, model='signals_' ~ fit ~ ': ' ~ name, signal=name, inputs=[column])) %}
        {% endfor %}
        {% do models.append(dict(shared, model='signals_' ~ fit ~ ': no signal', inputs=[])) %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}


{#- The names that signals are staged under, by position: `count` of them, or as many as any dataset needs. -#}
{% macro signal_columns(count=none) %}
    {% set counts = [0] %}
    {% for dataset in forecast_eval.given_forecasts() if dataset.get('signals') is mapping %}
        {% set given = dataset.signals.get('columns') %}
        {% do counts.append((given if given is mapping else forecast_eval.as_list(given)) | length) %}
    {% endfor %}
    {% set names = [] %}
    {% for position in range(count or counts | max) %}{% do names.append('signal_' ~ loop.index) %}{% endfor %}
    {{ return(names) }}
{% endmacro %}
