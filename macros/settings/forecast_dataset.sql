{#- Every forecast dataset, checked and with its defaults filled in. Models that need less ask forecast_features.sql. -#}
{% macro forecast_datasets(given=none) %}
    {% set datasets = [] %}
    {% for name, settings in (given or forecast_eval.given_datasets('forecast')).items() %}
        {% do datasets.append(forecast_eval.forecast_dataset(name | string, settings)) %}
    {% endfor %}
    {{ return(datasets) }}
{% endmacro %}


{% macro forecast_dataset(name, given) %}
    {% set place = 'forecast_datasets.' ~ name %}
    {% set timezone = forecast_eval.checked_timezone(place ~ '.timezone', given.get('timezone') if given is mapping else none) %}
    {% set dataset = forecast_eval.checked(place, given, {
        'frequency': {'kind': 'text', 'required': true},
        'season_length': {'kind': 'whole', 'min': 1, 'max': 1000000},
        'match_within': {'kind': 'text'},
        'timezone': {'kind': 'text', 'default': 'UTC'},
        'week_start': {'kind': 'text'},
        'complete_through': {'kind': 'date', 'timezone': timezone, 'is_past': true},
        'series': {},
        'actuals': {'required': true},
        'predictions': {'default': []},
        'backtest': {},
        'score_where': {'kind': 'text'},
        'score_last': {'kind': 'text'},
        'required': {'kind': 'flag', 'default': true},
        'metric': {'kind': 'text', 'default': 'wape'},
        'averaging': {'one_of': ['series', 'folds', 'pooled', 'median'], 'default': 'series'},
        'baselines': {'kind': 'list', 'one_of': forecast_eval.baseline_registry() | list},
        'judge_against': {'one_of': forecast_eval.baseline_registry() | list},
        'segments': {},
        'events': {},
        'calendar': {},
        'rollups': {'kind': 'mapping', 'default': {}},
        'counts': {'kind': 'flag', 'default': false},
        'tolerance': {},
        'monitor_window': {'kind': 'whole', 'min': 1},
        'champion': {},
        'forecasters': {'kind': 'mapping', 'default': {}},
        'signals': {},
        'gates': {},
        'expectations': {},
    }) %}
    {% do dataset.update({'name': name, 'key': forecast_eval.setting_key(name), 'place': place, 'given': given}) %}
    {% do dataset.update(forecast_eval.series_settings(place, given)) %}
    {% do forecast_eval.check_score_where(dataset) if dataset.score_where %}
    {% do dataset.update(forecast_eval.calendar_settings(dataset)) %}
    {% do dataset.update(forecast_eval.champion_settings(dataset)) %}
    {#- Jinja compiles a macro when it is first called, so those of absent settings are not. -#}
    {% do dataset.update({
        'fiscal': none if dataset.given.get('calendar') is none else forecast_eval.fiscal_settings(dataset),
        'events': forecast_eval.events_settings(dataset) if dataset.events else [],
    }) %}
    {% do dataset.update(forecast_eval.score_last_settings(dataset)) if dataset.score_last is not none %}
    {% do dataset.update({'actuals': forecast_eval.actuals_settings(dataset),
        'predictions': [] if dataset.predictions == [] else forecast_eval.predictions_settings(dataset)}) %}
    {% do dataset.update({
        'backtest': forecast_eval.backtest_settings(dataset),
        'rollups': forecast_eval.rollup_settings(dataset) if dataset.rollups else [],
        'tolerance': none if dataset.tolerance is none else forecast_eval.tolerance_settings(dataset),
        'baselines': forecast_eval.baseline_settings(dataset),
        'signals': none if dataset.signals is none else forecast_eval.signals_settings(dataset),
    }) %}
    {% do dataset.update({'metric': forecast_eval.metric_setting(dataset),
        'forecasters': forecast_eval.forecaster_settings(dataset) if dataset.forecasters else []}) %}
    {{ return(dataset) }}
{% endmacro %}


{#- The columns that describe a series, each as name: column. `series` is its key; `attributes` are the other columns
    of the actuals that segments and roll-ups use. `segments` lists names, and `grouped` those that roll-ups group by. -#}
{% macro series_settings(place, given) %}
    {% set ours = ['dataset', 'dataset_key', 'series_id', 'series_key', 'period', 'period_at', 'period_index', 'horizon', 'cutoff',
        'value', 'actual', 'predicted', 'weight', 'known_at', 'model', 'role', 'fold', 'problem', 'first_period', 'last_period',
        'n', 'n_rows', 'is_ahead', 'until_at', 'has_zone', 'minute_number', 'first_index', 'last_index',
        'block_number', 'ended_at', 'dataset_series_id',
        'n_actuals', 'n_folds', 'zero_share', 'mean_interval', 'size_cv_squared', 'least_value', 'value_std', 'mean_size'] %}
    {#- A lone key called series_id is no clash: it holds the same text as ours. -#}
    {% set is_ours = given.get('series') is not mapping and forecast_eval.snake_case(given.get('series')) == 'series_id' %}
    {% set keys = {'given_series_id': forecast_eval.as_list(given.series)[0]} if is_ours else given.get('series') %}
    {% set series = forecast_eval.named_columns(place ~ '.series', keys, ours + ['demand_class']) %}
    {% set segments = forecast_eval.named_columns(place ~ '.segments', given.get('segments'), ours) %}
    {% set attributes, grouped = dict(segments), [] %}
    {% for name in forecast_eval.calendar_segments() + (['event'] if given.get('events') else []) if segments.get(name) | lower == name %}
        {% do attributes.pop(name) %}
    {% endfor %}
    {% if given.get('events') and ('event' in attributes or 'event' in series) %}
        {% do forecast_eval.refuse_setting(place ~ '.events', 'they form the segment `event`, so rename your column, as in {my_event: event}.') %}
    {% endif %}
    {% do segments.update({'event': 'event'}) if given.get('events') %}
    {% for name, rollup in (given.rollups.items() if given.get('rollups') is mapping else []) if rollup is mapping %}
        {% for column, setting in forecast_eval.named_columns(place ~ '.rollups.' ~ name ~ '.by', rollup.get('by'), ours).items() %}
            {% do attributes.setdefault(column, setting) %}
            {% do grouped.append(column) %}
        {% endfor %}
    {% endfor %}
    {% for name in series | list + ['demand_class'] %}{% do attributes.pop(name, none) %}{% endfor %}
    {{ return({'series': series, 'attributes': attributes, 'segments': segments | list, 'grouped': grouped}) }}
{% endmacro %}


{% macro refuse_without_python(place) %}
    {% if not forecast_eval.runs_python() %}
        {% do forecast_eval.refuse_setting(place, 'this needs dbt Python models, which are off on ' ~ target.type
            ~ ' here (see forecast_python_models).') %}
    {% endif %}
{% endmacro %}


{% macro baseline_settings(dataset) %}
    {% set baselines = (forecast_eval.baseline_registry() if dataset.baselines is none else dataset.baselines) | unique | list %}
    {% if dataset.judge_against and dataset.judge_against not in baselines %}
        {% do forecast_eval.refuse_setting(dataset.place ~ '.judge_against',
            'expected one of its baselines (' ~ baselines | join(', ') ~ '), got `' ~ dataset.judge_against ~ '`.') %}
    {% endif %}
    {{ return(baselines) }}
{% endmacro %}


{#- The metrics that a dataset's settings turn on. -#}
{% macro dataset_metrics(dataset) %}
    {% set needs = ['history'] + (['weight'] if dataset.actuals.weight else []) + (['counts'] if dataset.counts else [])
        + (['tolerance'] if dataset.tolerance else []) %}
    {% set metrics = {} %}
    {% for name, metric in forecast_eval.registry(available=needs).metrics.items() if dataset.name in (metric.get('datasets') or [dataset.name]) %}
        {% do metrics.update({name: metric}) %}
    {% endfor %}
    {{ return(metrics) }}
{% endmacro %}


{#- The leaderboard's metric as the registry has it, with its `name`. -#}
{% macro metric_setting(dataset) %}
    {% set metrics = forecast_eval.dataset_metrics(dataset) %}
    {% set can_rank = [] %}
    {% for name, metric in metrics.items() if metric.perfect is not none %}{% do can_rank.append(name) %}{% endfor %}
    {% set name = forecast_eval.checked_value(dataset.place ~ '.metric', dataset.metric, {'one_of': can_rank}) %}
    {{ return(dict(metrics[name], name=name)) }}
{% endmacro %}


{#- A number is a share of the actual; {relative, absolute} allows whichever is the larger. -#}
{% macro tolerance_settings(dataset) %}
    {% set rule = {'kind': 'number', 'min': 0, 'default': 0} %}
    {% set given = dataset.tolerance if dataset.tolerance is mapping else {'relative': dataset.tolerance} %}
    {% set tolerance = forecast_eval.checked(dataset.place ~ '.tolerance', given, {'relative': dict(rule, percent=true), 'absolute': rule}) %}
    {% if tolerance.relative >= 1 and not forecast_eval.is_percent(given.relative) %}
        {% do forecast_eval.refuse_setting(dataset.place ~ '.tolerance',
            '`{0}` would allow an error of {0} times the actual. Write `{0}%`, or `{{absolute: {0}}}` for units.'.format(given.relative)) %}
    {% endif %}
    {{ return(tolerance) }}
{% endmacro %}


{#- Each roll-up as {name, by, frequency}. With a frequency and no `by`, every series stays apart. -#}
{% macro rollup_settings(dataset) %}
    {% set rollups, is_on_calendar = [], dataset.fiscal and dataset.frequency | lower | trim in dataset.fiscal.columns %}
    {% for name, given in dataset.rollups.items() %}
        {% set place = dataset.place ~ '.rollups.' ~ name %}
        {% set rollup = forecast_eval.checked(place, given or {}, {'by': {}, 'frequency': {'kind': 'text'}}) %}
        {% set calendar = dataset.calendar %}
        {% if rollup.frequency %}
            {% set calendar = forecast_eval.frequency_setting(place ~ '.frequency', rollup.frequency, dataset.week_offset) %}
            {% set is_fiscal = dataset.fiscal and rollup.frequency | lower | trim in dataset.fiscal.columns %}
            {% set is_longer = calendar.seconds + 2629800 * calendar.months >= dataset.calendar.seconds + 2629800 * dataset.calendar.months %}
            {% if dataset.is_observed or not (is_longer if is_fiscal else forecast_eval.is_made_of(calendar, dataset.calendar) and not is_on_calendar) %}
                {% do forecast_eval.refuse_setting(place ~ '.frequency',
                    '`' ~ rollup.frequency ~ '` is not made of whole periods of `' ~ dataset.frequency ~ '`.') %}
            {% endif %}
        {% endif %}
        {% set by = dataset.series if rollup.by is none and rollup.frequency
            else forecast_eval.named_columns(place ~ '.by', rollup.by, []) %}
        {% do rollups.append({'name': name | string, 'by': by | list, 'calendar': calendar,
            'frequency': (rollup.frequency or dataset.frequency) | lower | trim}) %}
    {% endfor %}
    {{ return(rollups) }}
{% endmacro %}
