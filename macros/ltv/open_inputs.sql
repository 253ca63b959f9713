{#- One (dataset, model, opened input, amounts) per model of each export. `amounts` maps early_revenue, actual_1,
    predicted_1 and so on to their columns, or to none where the dataset has no such column. -#}
{% macro ltv_open_exports(slots) %}
    {% set parts = [] %}
    {% for dataset in forecast_eval.ltv_datasets() if dataset.export %}
        {% set given = dataset.export %}
        {% for model, predicted in given.predicted.items() %}
            {% set amounts = {'early_revenue': given.early_revenue} %}
            {% for slot in slots %}
                {% do amounts.update({'actual_' ~ slot: given.actual.get(slot), 'predicted_' ~ slot: predicted.get(slot)}) %}
            {% endfor %}
            {% set input = forecast_eval.open_input(given,
                forecast_eval.ltv_install_columns(given, dict(amounts, type=given.revenue_type))) %}
            {% for name in amounts %}{% do amounts.update({name: input.columns.get(name)}) %}{% endfor %}
            {% do parts.append((dataset, model, input, amounts)) %}
        {% endfor %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{#- One (dataset, settings, opened input, horizon index) per column of predictions. -#}
{% macro ltv_open_predictions() %}
    {% set parts = [] %}
    {% for dataset in forecast_eval.ltv_datasets() %}
        {% for given in dataset.predictions %}
            {% set wanted = {'id': given.id, 'horizon': given.horizon, 'model': given.model, 'type': given.revenue_type,
                'made_at': given.made_at} %}
            {% for index, column in given.value_columns.items() %}{% do wanted.update({'value_' ~ index: column}) %}{% endfor %}
            {% set input = forecast_eval.open_input(given, wanted) %}
            {% for index in given.value_columns %}{% do parts.append((dataset, given, input, index)) %}{% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}
