{#- Every LTV dataset with its settings checked and its defaults filled in. `horizons` becomes a list from shortest to
    longest, `schemes` holds the default ones too, and `predictions` is always a list. -#}
{% macro ltv_datasets() %}
    {% set datasets = [] %}
    {% for name, given in forecast_eval.given_datasets('ltv').items() %}
        {% do datasets.append(forecast_eval.ltv_dataset(name | string, given)) %}
    {% endfor %}
    {#- Each length of horizon adds columns to every row of sums. -#}
    {% set lengths = [] %}
    {% for dataset in datasets %}{% do lengths.extend(dataset.horizons | map(attribute='days') | list) %}{% endfor %}
    {% if lengths | unique | list | length > 100 %}
        {% do forecast_eval.refuse_setting('ltv_datasets', 'expected at most 100 different lengths of horizon over all datasets.') %}
    {% endif %}
    {{ return(datasets) }}
{% endmacro %}


{% macro ltv_dataset(name, given) %}
    {% set place = 'ltv_datasets.' ~ name %}
    {% set timezone = forecast_eval.checked_timezone(place ~ '.timezone', given.get('timezone') if given is mapping else none) %}
    {% set dataset = forecast_eval.checked(place, given, {
        'complete_through': {'kind': 'date', 'timezone': timezone, 'required': true, 'is_past': true},
        'export': {},
        'installs': {},
        'revenue': {},
        'predictions': {},
        'cost': {},
        'target_roas': {},
        'horizons': {},
        'install_period': {'one_of': ['day', 'week', 'month'], 'default': 'day'},
        'installs_from': {'kind': 'date', 'timezone': timezone},
        'installs_to': {'kind': 'date', 'timezone': timezone},
        'timezone': {},
        'revenue_types': {'kind': 'mapping', 'default': {}},
        'schemes': {'kind': 'mapping', 'default': {}},
        'default_schemes': {'kind': 'flag', 'default': true},
        'prediction_age': {'kind': 'whole', 'min': 0, 'max': 36500},
        'smoothing': {'kind': 'number', 'min': 0, 'default': 1},
        'tolerance': {'kind': 'number', 'min': 0, 'max': 1, 'percent': true, 'default': 0.15},
        'min_cohorts': {'kind': 'whole', 'min': 1, 'max': 1000000, 'default': 5},
        'min_coverage': {'kind': 'number', 'min': 0, 'max': 1, 'percent': true, 'default': 0.9},
        'required': {'kind': 'flag', 'default': true},
        'gates': {},
        'expectations': {},
    }) %}
    {% do dataset.update({
        'name': name, 'place': place, 'timezone': timezone, 'horizons': forecast_eval.ltv_horizons(place ~ '.horizons', dataset.horizons),
    }) %}
    {#- A date such as `yesterday` moves on whether or not the data does. -#}
    {% do dataset.update({'follows_data': not modules.re.match('\\s*\\d{4}-',
        forecast_eval.checked_value(place, given.complete_through, {'kind': 'text'}))}) %}
    {% for key in ['installs_to', 'complete_through'] if dataset.installs_from and dataset[key] and dataset[key] < dataset.installs_from %}
        {% do forecast_eval.refuse_setting(place ~ '.installs_from',
            'expected a date up to `' ~ key ~ '` (' ~ dataset[key] ~ '), got `' ~ dataset.installs_from ~ '`.') %}
    {% endfor %}

    {% set is_export = forecast_eval.exactly_one(place, dataset, ['export', 'installs']) == 'export' %}
    {% do dataset.update(forecast_eval.ltv_export_input(dataset) if is_export else forecast_eval.ltv_event_inputs(dataset)) %}
    {% do dataset.update({
        'dimensions': (dataset.export or dataset.installs).dimensions,
        'has_early_revenue': not is_export or dataset.export.early_revenue is not none or dataset.export.early_horizon is not none,
        'revenue_types': forecast_eval.ltv_revenue_spellings(dataset),
    }) %}
    {% do dataset.update({
        'schemes': forecast_eval.ltv_schemes(dataset),
        'cost': forecast_eval.ltv_cost_input(dataset),
        'target_roas': forecast_eval.ltv_targets(dataset),
    }) %}
    {{ return(dataset) }}
{% endmacro %}


{#- A list of {name, days}, shortest first, from name: days or from a list of the default names. -#}
{% macro ltv_horizons(place, given) %}
    {% set defaults = {'1m': 30, '2m': 60, '3m': 90, '6m': 180, '1y': 365, '2y': 730} %}
    {% set pairs = [] %}
    {% if given is mapping %}
        {% for name, days in given.items() %}
            {% do pairs.append({'name': name | string,
                'days': forecast_eval.checked_value(place ~ '.' ~ name, days, {'kind': 'whole', 'min': 1, 'max': 36500})}) %}
        {% endfor %}
    {% else %}
        {% for name in (defaults if given is none
            else forecast_eval.checked_value(place, given, {'kind': 'list', 'one_of': defaults | list})) %}
            {% do pairs.append({'name': name, 'days': defaults[name]}) %}
        {% endfor %}
    {% endif %}
    {% if not 1 <= pairs | length <= 31 %}
        {% do forecast_eval.refuse_setting(place, 'expected 1 to 31 horizons, as in {1m: 30, 3m: 90}, got ' ~ pairs | length ~ '.') %}
    {% endif %}
    {% set horizons = [] %}
    {% for horizon in pairs | sort(attribute='days') %}
        {% for other in horizons if other.days == horizon.days or other.name | lower == horizon.name | lower %}
            {% do forecast_eval.refuse_setting(place,
                '`' ~ other.name ~ '` and `' ~ horizon.name ~ '` are the same horizon. Give each its own name and days.') %}
        {% endfor %}
        {% do horizons.append(horizon) %}
    {% endfor %}
    {{ return(horizons) }}
{% endmacro %}


{#- Horizon name: the ROAS that a cohort must reach by then. One number holds for every horizon. -#}
{% macro ltv_targets(dataset) %}
    {% set place, given = dataset.place ~ '.target_roas', dataset.target_roas %}
    {% set names = dataset.horizons | map(attribute='name') | list %}
    {% if given is not none and not dataset.cost and (dataset.export or dataset.installs).cost is none %}
        {% do forecast_eval.refuse_setting(place, 'there is no cost to hold revenue against. Set `cost`.') %}
    {% endif %}
    {% set targets = {} %}
    {% for name in (given if given is mapping else names) %}
        {% set target = given[name] if given is mapping else 1 if given is none else given %}
        {% set target = forecast_eval.checked_value(place, target, {'kind': 'number', 'min': 0, 'percent': true}) %}
        {% if target >= 20 %}
            {% do forecast_eval.refuse_setting(place, 'expected revenue over cost, as in 1.2 for 120%, got `' ~ target ~ '`.') %}
        {% endif %}
        {% do targets.update({forecast_eval.checked_value(place, name, {'one_of': names}): target}) %}
    {% endfor %}
    {{ return(targets) }}
{% endmacro %}


{#- The user's spelling: our name, both in lower case. -#}
{% macro ltv_revenue_spellings(dataset) %}
    {% set place = dataset.place ~ '.revenue_types' %}
    {% if dataset.revenue_types and not (dataset.export or dataset.revenue).revenue_type %}
        {% do forecast_eval.refuse_setting(place,
            'there is no column to apply it to. Set `revenue_type` under `' ~ ('export' if dataset.export else 'revenue') ~ '`.') %}
    {% endif %}
    {% set names = {} %}
    {% for name, given in dataset.revenue_types.items() %}
        {% for spelling in forecast_eval.checked_value(place ~ '.' ~ name, given, {'kind': 'list'}) %}
            {% if names.setdefault(spelling | trim | lower, name | trim | lower) != name | trim | lower %}
                {% do forecast_eval.refuse_setting(place, '`' ~ spelling ~ '` is given for two revenue types. Keep it under one.') %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% for spelling in ['total', 'totals', 'grand total', 'overall'] if spelling not in names.values() %}{% do names.setdefault(spelling, 'all') %}{% endfor %}
    {{ return(names) }}
{% endmacro %}
