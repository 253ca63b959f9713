{#- The ways in which a dataset's installs are cut into cohorts: a list of {name, by, not_for}. `by` lists dimensions,
    and `not_for` the revenue types that the scheme skips. -#}
{% macro ltv_schemes(dataset) %}
    {% set place = dataset.place ~ '.schemes' %}
    {% set has_tiers = 'campaign' in dataset.dimensions and dataset.has_early_revenue %}
    {% set available = ['project', 'date', 'month'] + dataset.dimensions | list + (['campaign_tier'] if has_tiers else []) %}

    {% set schemes = {} %}
    {% for by, types in [
        (['date'], ['iap', 'ads', 'subscription']),
        (['month'], ['iap', 'ads', 'subscription']),
        (['date', 'partner'], ['iap']),
        (['date', 'country', 'partner'], ['iap']),
        (['date', 'campaign'], ['iap', 'ads']),
        (['date', 'campaign_tier'], ['iap']),
        (['date', 'ad_network'], ['ads']),
        (['date', 'country'], ['ads', 'subscription']),
        (['month', 'country'], ['subscription']),
        (['month', 'traffic_type'], ['subscription']),
    ] if dataset.default_schemes and not by | reject('in', available) | list %}
        {% set name = (['project'] + by) | join('_') %}
        {% do schemes.update(
            {name: {'name': name, 'by': ['project'] + by, 'not_for': ['iap', 'ads', 'subscription'] | reject('in', types) | list}}) %}
    {% endfor %}

    {% for name, given in dataset.schemes.items() %}
        {% set by = [] %}
        {% for item in forecast_eval.checked_value(place ~ '.' ~ name, given, {'kind': 'list'}) %}
            {% do by.append(forecast_eval.snake_case(item)) %}
            {% if by[-1] not in available %}
                {% set advice = 'Map it under `dimensions`.' if by[-1] != 'campaign_tier'
                    else 'Tiers need a `campaign` dimension and, in an export, `early_revenue`.' %}
                {% do forecast_eval.refuse_setting(place ~ '.' ~ name,
                    'expected any of ' ~ available | join(', ') ~ ', got `' ~ item ~ '`. ' ~ advice) %}
            {% endif %}
        {% endfor %}
        {% do schemes.update({name | string: {'name': name | string, 'by': by, 'not_for': []}}) %}
    {% endfor %}
    {% if not schemes %}
        {% do forecast_eval.refuse_setting(place, 'with `default_schemes: false`, give at least one, as in {by_month: [month]}.') %}
    {% endif %}
    {{ return(schemes.values() | list) }}
{% endmacro %}
