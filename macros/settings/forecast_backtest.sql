{#- The checked `backtest`, or none if it is off. Each size is {months, seconds}; `snap` is the calendar on whose period
    starts the tests begin, or none. -#}
{% macro backtest_settings(dataset) %}
    {% set place = dataset.place ~ '.backtest' %}
    {% if dataset.backtest is false or dataset.backtest is none and dataset.predictions %}
        {% if not dataset.predictions %}
            {% do forecast_eval.refuse_setting(place, 'with no predictions and no backtest there is nothing to score.') %}
        {% endif %}
        {{ return(none) }}
    {% endif %}
    {#- A regression reads the signal of the period that it predicts, which is fair to the baselines only one period ahead. -#}
    {% set nowcasts = forecast_eval.nowcasts(dataset) %}
    {% set backtest = forecast_eval.checked(place, {} if dataset.backtest is none or dataset.backtest is true else dataset.backtest, {
        'folds': {'kind': 'text', 'default': '20'},
        'test_size': {'kind': 'text', 'default': '1' if nowcasts else dataset.season_length | string},
        'step': {'kind': 'text'},
        'gap': {'kind': 'text', 'default': '0'},
        'min_train_size': {'kind': 'text'},
        'max_train_size': {'kind': 'text'},
        'align': {'one_of': ['dataset', 'series'], 'default': 'series' if dataset.is_observed else 'dataset'},
        'outlier_zscore': {'kind': 'number', 'min': 1},
    }) %}
    {% if not modules.re.fullmatch('all|[1-9]\\d{0,8}', backtest.folds | lower) %}
        {% do forecast_eval.refuse_setting(place ~ '.folds',
            'expected a whole number of at least 1, or all, got `' ~ backtest.folds ~ '`.') %}
    {% endif %}
    {% set least, most = backtest.min_train_size, backtest.max_train_size %}
    {% do backtest.update({
        'folds': none if backtest.folds | lower == 'all' else backtest.folds | int,
        'step': backtest.step or backtest.test_size,
        'min_train_size': backtest.min_train_size or backtest.test_size,
    }) %}

    {% set are_spans = [] %}
    {% for key in ['test_size', 'step', 'gap', 'min_train_size', 'max_train_size'] if backtest[key] %}
        {% set size = forecast_eval.size_setting(place ~ '.' ~ key, backtest[key], dataset, least=0 if key == 'gap' else 1) %}
        {% do backtest.update({key: size}) %}
        {% do are_spans.append(size.unit is not none) if size.count %}
    {% endfor %}
    {% if dataset.fiscal and dataset.frequency | lower | trim in dataset.fiscal.columns and true in are_spans %}
        {% do forecast_eval.refuse_setting(place, 'on a fiscal `calendar`, give every size as a number of periods.') %}
    {% endif %}
    {% if dataset.is_observed and are_spans | unique | list | length > 1 %}
        {% do forecast_eval.refuse_setting(place,
            'with frequency: observed, give every size as a number of periods or every size as a span.') %}
    {% endif %}
    {% if least and most and forecast_eval.is_shorter(backtest.max_train_size, backtest.min_train_size) %}
        {% do forecast_eval.refuse_setting(place ~ '.max_train_size', 'expected at least min_train_size, `' ~ least ~ '`, got `' ~ most ~ '`.') %}
    {% endif %}
    {{ return(dict(backtest, nowcasts=nowcasts, snap=backtest.step.unit or backtest.test_size.unit)) }}
{% endmacro %}


{#- Whether one length of time is less than another however long the months are. -#}
{% macro is_shorter(one, other) %}
    {{ return(one.months < other.months if one.months and other.months
        else one.seconds + one.months * 31 * 86400 < other.seconds + other.months * 28 * 86400) }}
{% endmacro %}


{% macro size_setting(place, text, dataset, least) %}
    {% set calendar = dataset.calendar %}
    {% if modules.re.fullmatch('\\d{1,7}', text) %}
        {% set count = text | int %}
        {% set size = {'count': count, 'unit': none, 'months': count * calendar.months, 'seconds': count * calendar.seconds} %}
    {% else %}
        {% set size = forecast_eval.parse_span(text, dataset.week_offset) %}
    {% endif %}
    {#- A week belongs to the month in which it starts, so weeks may be tested month by month. -#}
    {% if not size or size.count < least or not (forecast_eval.is_made_of(size, calendar) or 0 < calendar.seconds <= size.months * 28 * 86400)
        or size.months + size.seconds / 2629800 > 12000 %}
        {% do forecast_eval.refuse_setting(place, 'expected at least ' ~ least
            ~ ' periods, or a span such as `1 month` made of whole periods of `'
            ~ dataset.frequency ~ '`, up to 1,000 years; got `' ~ text ~ '`.') %}
    {% endif %}
    {{ return(size) }}
{% endmacro %}
