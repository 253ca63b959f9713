{#- The settings of the two input forms. Each macro returns the dataset keys that it has normalised. -#}

{#- `actual` becomes a column per horizon, and `predicted` becomes model: a column per horizon. -#}
{% macro ltv_export_input(dataset) %}
    {% for key in ['revenue', 'predictions', 'prediction_age'] if dataset[key] is not none %}
        {% do forecast_eval.refuse_setting(dataset.place, '`' ~ key ~ '` goes with `installs`, not with `export`. Remove it.') %}
    {% endfor %}
    {% set export = forecast_eval.ltv_install_input(dataset.place ~ '.export', dataset.export, {
        'revenue_type': {'kind': 'column'},
        'actual': {'kind': 'column', 'required': true},
        'predicted': {'required': true},
        'early_revenue': {'kind': 'column'},
    }) %}
    {% set models = {} %}
    {% for model, given in (export.predicted if export.predicted is mapping and export.predicted
        else {'prediction': export.predicted}).items() %}
        {% set template = forecast_eval.checked_value(export.place ~ '.predicted', given, {'kind': 'column'}) %}
        {% do models.update({model | string: forecast_eval.ltv_horizon_columns(export.place ~ '.predicted', template, dataset.horizons)}) %}
    {% endfor %}
    {% do export.update(
        {'predicted': models, 'actual': forecast_eval.ltv_horizon_columns(export.place ~ '.actual', export.actual, dataset.horizons)}) %}
    {{ return({'export': export, 'predictions': []}) }}
{% endmacro %}


{% macro ltv_event_inputs(dataset) %}
    {% for key in ['revenue', 'predictions'] if not dataset[key] %}
        {% do forecast_eval.refuse_setting(dataset.place, '`' ~ key ~ '` is required with `installs`.') %}
    {% endfor %}
    {% set required = {'kind': 'column', 'required': true} %}
    {% set installs = forecast_eval.ltv_install_input(dataset.place ~ '.installs', dataset.installs, {'id': required}) %}
    {% set revenue = forecast_eval.checked_input(dataset.place ~ '.revenue', dataset.revenue, {
        'id': required, 'date': required, 'value': required, 'revenue_type': {'kind': 'column'},
    }) %}
    {% set predictions = [] %}
    {% for given in forecast_eval.as_list(dataset.predictions) %}
        {% set input = forecast_eval.ltv_prediction_input(dataset.place ~ '.predictions'
            ~ ('[' ~ loop.index ~ ']' if loop.length > 1 else ''), given, dataset) %}
        {% if input.revenue_type and not revenue.revenue_type %}
            {% do forecast_eval.refuse_setting(input.place ~ '.revenue_type',
                'predictions by type need revenue by type. Set `revenue_type` under `revenue` too.') %}
        {% endif %}
        {% do predictions.append(input) %}
    {% endfor %}
    {{ return({'installs': installs, 'revenue': revenue, 'predictions': predictions}) }}
{% endmacro %}


{#- Adds `value_columns`, horizon index: column. The index is none where the `horizon` column gives it row by row. -#}
{% macro ltv_prediction_input(place, given, dataset) %}
    {% set input = forecast_eval.checked_input(place, given, {
        'id': {'kind': 'column', 'required': true},
        'value': {'kind': 'column', 'required': true},
        'horizon': {'kind': 'column'},
        'model': {'kind': 'column'},
        'name': {'kind': 'text'},
        'revenue_type': {'kind': 'column'},
        'made_at': {'kind': 'column'},
    }) %}
    {% if input.model and input.name %}
        {% do forecast_eval.refuse_setting(place, 'set `model` (a column of names) or `name` (one model), not both.') %}
    {% endif %}
    {% if dataset.prediction_age is not none and not input.made_at %}
        {% do forecast_eval.refuse_setting(place, '`made_at` is required with `prediction_age`.') %}
    {% endif %}
    {% if input.horizon and forecast_eval.ltv_has_placeholder(input.value) %}
        {% do forecast_eval.refuse_setting(place, 'set `horizon`, or write {horizon} or {days} in `value`, not both.') %}
    {% elif not input.horizon and not forecast_eval.ltv_has_placeholder(input.value) %}
        {% do forecast_eval.refuse_setting(place,
            'set `horizon` (a column, or the name of one horizon), or write {horizon} or {days} in `value`.') %}
    {% endif %}

    {% set named = dataset.horizons | selectattr('name', 'eq', input.horizon) | list %}
    {% if named %}
        {% do input.update({'horizon': none, 'value_columns': {named[0].index: input.value}}) %}
    {% else %}
        {% do input.update({'value_columns': {none: input.value} if input.horizon
            else forecast_eval.ltv_horizon_columns(place ~ '.value', input.value, dataset.horizons)}) %}
    {% endif %}
    {{ return(input) }}
{% endmacro %}


{#- An input that says when and where installs came from, with its own further `rules`. -#}
{% macro ltv_install_input(place, given, rules) %}
    {% set input = forecast_eval.checked_input(place, given, dict({
        'install_date': {'kind': 'column', 'required': true}, 'project': {'kind': 'column'}, 'dimensions': {},
    }, **rules)) %}
    {% do input.update({'dimensions': forecast_eval.ltv_named_dimensions(place, input)}) %}
    {{ return(input) }}
{% endmacro %}


{% macro ltv_named_dimensions(place, input) %}
    {{ return(forecast_eval.named_columns(place ~ '.dimensions', input.get('dimensions'), [
        'dataset', 'model', 'revenue_type', 'scheme', 'horizon', 'horizon_days', 'date', 'month', 'install_date', 'install_month',
        'project', 'campaign_tier', 'n_rows', 'actual', 'predicted', 'cohort_error', 'baseline',
        'actual_on_baseline_rows', 'predicted_on_baseline_rows',
    ])) }}
{% endmacro %}


{#- Horizon index: the column that `template` names for it. -#}
{% macro ltv_horizon_columns(place, template, horizons) %}
    {% if horizons | length > 1 and not forecast_eval.ltv_has_placeholder(template) %}
        {% do forecast_eval.refuse_setting(place,
            'expected a column for each horizon, as in "ltv_{horizon}" or "ltv_{days}d", got `' ~ template ~ '`.') %}
    {% endif %}
    {% set columns = {} %}
    {% for horizon in horizons %}
        {% do columns.update({horizon.index: template.replace('{days}', horizon.days | string).replace('{horizon}', horizon.name)}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro ltv_has_placeholder(template) %}{{ return('{horizon}' in template or '{days}' in template) }}{% endmacro %}
