{#- The datasets of both sides that set `key`, checked, each with its `side`. -#}
{% macro datasets_with(key) %}
    {% set datasets = [] %}
    {% for side in ['forecast', 'ltv'] %}
        {% for name, given in forecast_eval.given_datasets(side).items() %}
            {% if given is mapping and given.get(key) %}
                {% set dataset = forecast_eval.forecast_dataset(name | string, given) if side == 'forecast'
                    else forecast_eval.ltv_dataset(name | string, given) %}
                {% do datasets.append(dict(dataset, side=side)) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(datasets) }}
{% endmacro %}


{#- Whether any dataset of `sides` sets `key`, without the cost of checking them. -#}
{% macro any_dataset_sets(key, sides=['forecast', 'ltv']) %}
    {% for side in sides if forecast_eval.given_datasets(side).values() | select('mapping') | selectattr(key) | list %}
        {{ return(true) }}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{#- Every gate, checked. `measure` is its metric, or `beats baseline` or `beats benchmark`. `slice` is what it is judged
    per, and empty for all rows together. -#}
{% macro gates() %}
    {% set gates = [] %}
    {% for dataset in forecast_eval.datasets_with('gates') %}
        {% for given in forecast_eval.as_list(dataset.gates) %}
            {% set place = dataset.place ~ '.gates[' ~ loop.index ~ ']' %}
            {% set gate = forecast_eval.forecast_gate(place, given, dataset) if dataset.side == 'forecast'
                else forecast_eval.ltv_gate(place, given, dataset) %}
            {% if gate.only and not gate.slice %}
                {% do forecast_eval.refuse_setting(place ~ '.only', 'lists values of `per`, which is not set.') %}
            {% endif %}
            {% do gates.append(dict(
                gate, gate=loop.index, dataset=dataset.name, dataset_key=dataset.get('key'), dataset_type=dataset.side,
                measure=gate.get('measure') or ('beats ' ~ gate.beats if gate.beats else gate.metric),
                description=gate.get('description') or forecast_eval.gate_description(gate))) %}
        {% endfor %}
    {% endfor %}
    {{ return(gates) }}
{% endmacro %}


{#- What a gate is known by in its history: all that it asks, and neither its place in the list nor the slices it lists.
    Stored histories hold these, so a new key may join only where it is set. -#}
{% macro gate_id(gate) %}
    {% set parts = [(gate.model or '') ~ '|' ~ gate.measure, gate.slice, gate.severity, 'significant' if gate.get('significant') else ''] %}
    {% for limit in [gate.min, gate.max, gate.min_skill or none] %}
        {% do parts.append('' if limit is none else forecast_eval.number_text(limit)) %}
    {% endfor %}
    {{ return(local_md5(parts | join('|'))[:16]) }}
{% endmacro %}


{#- The keys that the gates of both sides share, and their own `rules`. `metrics` holds each that may be gated, with its
    `max` if it has one. `main_metric` is the one that comparisons use. -#}
{% macro checked_gate(place, given, metrics, main_metric, rules) %}
    {% set gate = forecast_eval.checked(place, given, dict({
        'model': {'kind': 'text'},
        'metric': {'one_of': metrics | list, 'default': main_metric},
        'min': {'kind': 'number', 'percent': true},
        'max': {'kind': 'number', 'percent': true},
        'min_skill': {'kind': 'number', 'min': 0, 'max': 1, 'percent': true},
        'per': {'kind': 'text'},
        'only': {'kind': 'list'},
        'severity': {'one_of': ['error', 'warn'], 'default': 'error'},
    }, **rules)) %}
    {% set refuse = forecast_eval.refuse_setting %}
    {% for key, value in gate.items() if value == [] %}
        {% do refuse(place ~ '.' ~ key, 'an empty list leaves nothing to judge. Name a value or leave the key out.') %}
    {% endfor %}
    {% if (gate.beats is none) == (gate.min is none and gate.max is none) %}
        {% do refuse(place, 'a gate sets either a threshold (`min`, `max` or both) or `beats`. For both, write two gates.') %}
    {% elif gate.beats and gate.metric != main_metric %}
        {% do refuse(place ~ '.metric', "`beats` compares by the dataset's metric, {}; got `{}`.".format(main_metric, gate.metric)) %}
    {% elif not gate.beats and (gate.min_skill is not none or gate.get('significant')) %}
        {% do refuse(place, '`{}` needs `beats`.'.format('significant' if gate.min_skill is none else 'min_skill')) %}
    {% endif %}

    {#- Under-forecasting is drift too. -#}
    {% do gate.update({'min': -gate.max}) if gate.metric == 'tracking_signal' and gate.min is none %}
    {% if gate.min is not none and gate.max is not none and gate.min > gate.max %}
        {% do refuse(place, 'no value is at least {} and at most {}.'.format(gate.min, gate.max)) %}
    {% endif %}
    {#- A limit written in percent would make a gate that always passes, or never does. -#}
    {% set ceiling = metrics[gate.metric].get('max') %}
    {% set largest = forecast_eval.largest_plain_ratio(gate.metric) %}
    {% for key in ['min', 'max'] if given.get(key) is not none %}
        {% set limit, is_percent = forecast_eval.number_text(gate[key]), forecast_eval.is_percent(given[key]) %}
        {% if ceiling is not none and gate[key] > ceiling %}
            {% do refuse(place ~ '.' ~ key, '{} is never above {}, got `{}`. Ratios are fractions, or take a percent sign.'.format(
                gate.metric, forecast_eval.number_text(ceiling), limit)) %}
        {% elif largest and gate[key] > largest and not is_percent %}
            {% do refuse(place ~ '.' ~ key, '{0} is a ratio, so `{1}` means {2}%. Write `{1}%`, or `{2}%` if you mean that.'.format(
                gate.metric, limit, forecast_eval.number_text(100 * gate[key]))) %}
        {% elif is_percent and not largest and ceiling is none %}
            {% do refuse(place ~ '.' ~ key, '{} is not a ratio, so its limit takes no percent sign.'.format(gate.metric)) %}
        {% endif %}
    {% endfor %}
    {{ return(gate) }}
{% endmacro %}


{#- The largest limit on a ratio that is believed without a percent sign; none for a metric that is no ratio. -#}
{% macro largest_plain_ratio(metric) %}
    {{ return(2 if metric in ['wape', 'weighted_wape', 'poisson_wape', 'mape_stable', 'bias_ratio', 'weighted_bias_ratio', 'wql', 'weighted_error']
        else 10 if metric in ['mase', 'rmsse', 'error_ratio', 'relative_wis'] else none) }}
{% endmacro %}


{% macro drift_metrics() %}{{ return(['error_ratio', 'tracking_signal']) }}{% endmacro %}

{% macro quantile_metrics() %}{{ return(['wis', 'wql', 'relative_wis']) }}{% endmacro %}


{% macro forecast_gate(place, given, dataset) %}
    {% set refuse = forecast_eval.refuse_setting %}
    {% set metrics = dict(forecast_eval.dataset_metrics(dataset), coverage={'max': 1}) %}
    {% for name in forecast_eval.drift_metrics() + (forecast_eval.quantile_metrics() if forecast_eval.uses_quantiles() else []) %}
        {% do metrics.update({name: {}}) %}
    {% endfor %}
    {% set gate = forecast_eval.checked_gate(place, given, metrics, dataset.metric.name, {
        'beats': {'one_of': ['baseline', 'benchmark']},
        'significant': {'kind': 'flag', 'default': false},
    }) %}
    {% set is_drift = gate.metric in forecast_eval.drift_metrics() %}

    {% if is_drift %}
        {% set slices, limit = ['series'], 'Drift is measured per series.' %}
    {% elif gate.metric in forecast_eval.quantile_metrics() %}
        {% set slices, limit = [], 'Quantiles are scored over all rows together.' %}
    {% elif gate.significant %}
        {% set slices, limit = ['horizon'], 'Verdicts exist overall and per horizon.' %}
    {% else %}
        {% set slices, limit = ['series', 'horizon'] + dataset.segments, 'A segment must be listed under `segments`.' %}
    {% endif %}
    {% set slice = forecast_eval.snake_case(gate.per) if gate.per else 'series' if is_drift else '' %}
    {% if gate.per and slice not in slices %}
        {% set expected = 'one of ' ~ slices | join(', ') if slices else 'none' %}
        {% do refuse(place ~ '.per', 'expected {}, got `{}`. {}'.format(expected, gate.per, limit)) %}
    {% elif slices.count(slice) > 1 %}
        {% do refuse(place ~ '.per', '`{0}` is also the name of a segment. Rename that, as in {{my_{0}: {0}}}.'.format(slice)) %}
    {% endif %}
    {% if slice == 'horizon' and gate.only %}
        {% do gate.update({'only': forecast_eval.checked_value(place ~ '.only', gate.only, {'kind': 'list', 'of': 'whole'})}) %}
    {% endif %}

    {% if gate.significant and not dataset.metric.is_loss %}
        {% do refuse(place ~ '.significant', 'a difference in {} cannot be tested, so it has no verdict.'.format(gate.metric)) %}
    {% elif gate.model in dataset.baselines and gate.beats %}
        {% do refuse(place ~ '.model', '`{}` is a baseline, and `beats` judges models and benchmarks.'.format(gate.model)) %}
    {% elif gate.beats and not (dataset.predictions or dataset.forecasters or dataset.signals or dataset.champion) %}
        {% do refuse(place ~ '.beats', 'the dataset has no model beside the baselines.') %}
    {% elif gate.model in dataset.baselines and is_drift and not dataset.monitor_window %}
        {% do refuse(place ~ '.model', 'baselines are monitored only if the dataset sets `monitor_window`.') %}
    {% endif %}
    {{ return(dict(gate, slice=slice)) }}
{% endmacro %}


{#- The gate as a sentence, such as "prod: wape at most 0.15, per region". -#}
{% macro gate_description(gate) %}
    {% set limits = [] %}
    {% for words, limit in [('at least', gate.min), ('at most', gate.max)] if limit is not none %}
        {% do limits.append(words ~ ' ' ~ forecast_eval.number_text(limit)) %}
    {% endfor %}
    {% set parts = ['beats the ' ~ gate.beats ~ ' on ' ~ gate.metric if gate.beats else gate.metric ~ ' ' ~ limits | join(' and ')] %}
    {% do parts.append('with skill of at least ' ~ forecast_eval.number_text(gate.min_skill)) if gate.min_skill %}
    {% do parts.append('with the verdict better') if gate.get('significant') %}
    {% do parts.append('per ' ~ gate.slice) if gate.slice %}
    {{ return((gate.model or 'every model') ~ ': ' ~ parts | join(', ')) }}
{% endmacro %}
