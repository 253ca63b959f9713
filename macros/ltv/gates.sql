{% macro ltv_gate(place, given, dataset) %}
    {% set metrics = {'weighted_error': {}, 'wape': {}, 'bias_ratio': {}, 'coverage': {'max': 1}} %}
    {% set gate = forecast_eval.checked_gate(place, given, metrics, 'weighted_error', {
        'beats': {'one_of': ['baseline']},
        'revenue_type': {'kind': 'list'},
        'scheme': {'kind': 'list', 'one_of': dataset.schemes | map(attribute='name') | list},
        'horizon': {'kind': 'list', 'one_of': dataset.horizons | map(attribute='name') | list},
    }) %}
    {% set slice = forecast_eval.snake_case(gate.per or '') %}
    {% set schemes = dataset.schemes | selectattr('name', 'in', gate.scheme) | list if gate.scheme else dataset.schemes %}
    {#- Each scheme that the gate names must cut by the segment. If it names none, any one will do. -#}
    {% for group in (schemes | batch(1) if gate.scheme else [schemes]) if gate.per %}
        {% set segments = group | sum(attribute='by', start=[]) | reject('in', ['date', 'month']) | unique | list %}
        {% if slice not in segments %}
            {% set owner = 'the scheme ' ~ group[0].name if gate.scheme else 'a scheme' %}
            {% set allowed = segments | join(', ') or 'there is none' %}
            {% set problem = 'expected a dimension of {} ({}), got `{}`.'.format(owner, allowed, gate.per) %}
            {% set advice = 'Revenue types, schemes and horizons are always judged one by one.' %}
            {% do forecast_eval.refuse_setting(place ~ '.per', problem ~ ' ' ~ advice) %}
        {% endif %}
    {% endfor %}

    {% set revenue_types = [] %}
    {% for spelling in gate.revenue_type or [] %}
        {% do revenue_types.append(dataset.revenue_types.get(spelling | trim | lower, spelling | trim | lower)) %}
    {% endfor %}
    {{ return(dict(gate, slice=slice, revenue_type=revenue_types)) }}
{% endmacro %}
