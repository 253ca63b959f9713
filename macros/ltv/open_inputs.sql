{#- One (dataset, model, opened input) per model of each export. The model is none where predictions have their own
    table. The columns hold every model's predictions, as `predicted_<days>_<model>`. -#}
{% macro ltv_open_exports() %}
    {% set parts = [] %}
    {% for dataset in forecast_eval.ltv_datasets() if dataset.export %}
        {% set given = dataset.export %}
        {% set wanted = {'id': given.id, 'type': given.revenue_type, 'horizon': given.horizon, 'installs': given.installs,
            'cost': given.cost, 'early_revenue': given.early_revenue} %}
        {% for days, column in given.actual.items() %}{% do wanted.update({'actual_' ~ days: column}) %}{% endfor %}
        {% for model, columns in given.predicted.items() %}
            {% for days, column in columns.items() %}{% do wanted.update({'predicted_' ~ days ~ '_' ~ model: column}) %}{% endfor %}
        {% endfor %}
        {% set input = forecast_eval.open_input(given, forecast_eval.ltv_install_columns(given, wanted)) %}
        {% for model in given.predicted or [none] %}{% do parts.append([dataset, model, input]) %}{% endfor %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{#- One (dataset, settings, opened input, days of the horizon) per column of predictions. -#}
{% macro ltv_open_predictions() %}
    {% set parts = [] %}
    {% for dataset in forecast_eval.ltv_datasets() %}
        {% for given in dataset.predictions %}
            {% set wanted = {'id': given.id, 'horizon': given.horizon, 'model': given.model, 'type': given.revenue_type,
                'made_at': given.made_at} %}
            {% for days, column in given.value_columns.items() %}{% do wanted.update({'value_' ~ days: column}) %}{% endfor %}
            {% set input = forecast_eval.open_input(given, wanted if given.id else forecast_eval.ltv_install_columns(given, wanted)) %}
            {% for days in given.value_columns %}{% do parts.append([dataset, given, input, days]) %}{% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}
