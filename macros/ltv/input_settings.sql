{#- The settings of the two input forms. Each macro returns the dataset keys that it has normalised. -#}

{#- `actual` becomes days: column, and `predicted` becomes model: the same. In a long export every horizon has the one column. -#}
{% macro ltv_export_input(dataset) %}
    {% set refuse = forecast_eval.refuse_setting %}
    {% if dataset.revenue is not none %}
        {% do refuse(dataset.place, '`revenue` goes with `installs`, not with `export`. Remove it.') %}
    {% elif dataset.prediction_age is not none and not dataset.predictions %}
        {% do refuse(dataset.place, '`prediction_age` goes with `predictions` that have a `made_at`. Remove it.') %}
    {% endif %}
    {% set column = {'kind': 'column'} %}
    {% set export = forecast_eval.ltv_install_input(dataset.place ~ '.export', dataset.export, {
        'id': column, 'installs': column, 'revenue_type': column, 'horizon': column, 'actual': dict(column, required=true),
        'predicted': {}, 'early_revenue': column, 'early_horizon': {'kind': 'text'},
    }) %}
    {% if (export.predicted is none) == (not dataset.predictions) %}
        {% do refuse(export.place, 'set `predicted`, or give the dataset a table of `predictions`, and not both.') %}
    {% elif export.early_horizon and (export.early_revenue or not export.horizon) %}
        {% do refuse(export.place ~ '.early_horizon', 'names a value of the `horizon` column, in place of `early_revenue`.') %}
    {% elif export.id and export.installs %}
        {% do refuse(export.place, 'set `id` (a row is one install) or `installs` (a count of them), not both.') %}
    {% endif %}
    {% set models = {} %}
    {% for model, given in (export.predicted if export.predicted is mapping and export.predicted
        else {} if export.predicted is none else {'prediction': export.predicted}).items() %}
        {% set place = export.place ~ '.predicted' %}
        {% do models.update({model | string:
            forecast_eval.ltv_horizon_columns(place, forecast_eval.checked_value(place, given, column), dataset.horizons, export.horizon)}) %}
    {% endfor %}
    {% do export.update({'predicted': models,
        'actual': forecast_eval.ltv_horizon_columns(export.place ~ '.actual', export.actual, dataset.horizons, export.horizon)}) %}
    {{ return({'export': export, 'predictions': forecast_eval.ltv_prediction_inputs(dataset, export, export)}) }}
{% endmacro %}


{% macro ltv_event_inputs(dataset) %}
    {% for key in ['revenue', 'predictions'] if not dataset[key] %}
        {% do forecast_eval.refuse_setting(dataset.place, '`' ~ key ~ '` is required with `installs`.') %}
    {% endfor %}
    {% if dataset.install_period != 'day' %}
        {% do forecast_eval.refuse_setting(dataset.place, '`install_period` goes with `export`. `installs` need their own dates.') %}
    {% endif %}
    {% set required = {'kind': 'column', 'required': true} %}
    {% set installs = forecast_eval.ltv_install_input(dataset.place ~ '.installs', dataset.installs, {'id': required}) %}
    {% set revenue = forecast_eval.checked_input(dataset.place ~ '.revenue', dataset.revenue, {
        'id': required, 'date': required, 'value': required, 'revenue_type': {'kind': 'column'},
    }) %}
    {{ return({'installs': installs, 'revenue': revenue, 'predictions': forecast_eval.ltv_prediction_inputs(dataset, installs, revenue)}) }}
{% endmacro %}


{#- `installs` and `revenue` are the inputs that the predictions must meet. An export is both. -#}
{% macro ltv_prediction_inputs(dataset, installs, revenue) %}
    {% set inputs = [] %}
    {% for given in forecast_eval.as_list(dataset.predictions or []) %}
        {% set place = dataset.place ~ '.predictions' ~ ('[' ~ loop.index ~ ']' if loop.length > 1 else '') %}
        {% set input = forecast_eval.ltv_prediction_input(place, given, dataset, installs) %}
        {% if input.revenue_type and not revenue.revenue_type %}
            {% do forecast_eval.refuse_setting(place ~ '.revenue_type', 'predictions by type need revenue by type. Set `revenue_type` under `'
                ~ ('export' if dataset.export else 'revenue') ~ '` too.') %}
        {% endif %}
        {% do inputs.append(input) %}
    {% endfor %}
    {{ return(inputs) }}
{% endmacro %}


{#- Adds `value_columns`, days: column. The days are 0 where the `horizon` column gives them row by row. Predictions for
    an export with no ids name a cohort instead, by default in columns called as the export's are. -#}
{% macro ltv_prediction_input(place, given, dataset, installs) %}
    {% set keys = {'id': {'kind': 'column', 'required': true}} if installs.id else {
        'install_date': {'kind': 'column', 'default': installs.install_date},
        'project': {'kind': 'column', 'default': installs.project},
        'dimensions': {},
    } %}
    {% set input = forecast_eval.checked_input(place, given, dict(keys, **{
        'value': {'kind': 'column', 'required': true},
        'horizon': {'kind': 'column'},
        'model': {'kind': 'column'},
        'name': {'kind': 'text'},
        'revenue_type': {'kind': 'column'},
        'made_at': {'kind': 'column'},
    })) %}
    {% if not installs.id %}
        {% do input.update({'id': none, 'dimensions': dict(installs.dimensions, **forecast_eval.ltv_shared_dimensions(input, installs))}) %}
    {% endif %}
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
        {% do input.update({'horizon': none, 'value_columns': {named[0].days: input.value}}) %}
    {% else %}
        {% do input.update({'value_columns': {0: input.value} if input.horizon
            else forecast_eval.ltv_horizon_columns(place ~ '.value', input.value, dataset.horizons)}) %}
    {% endif %}
    {{ return(input) }}
{% endmacro %}


{#- An input that says when and where installs came from, with its own further `rules`. -#}
{% macro ltv_install_input(place, given, rules) %}
    {% set input = forecast_eval.checked_input(place, given, dict({
        'install_date': {'kind': 'column', 'required': true}, 'project': {'kind': 'column'}, 'dimensions': {},
        'cost': {'kind': 'column'},
    }, **rules)) %}
    {% do input.update({'dimensions': forecast_eval.ltv_named_dimensions(place, input)}) %}
    {{ return(input) }}
{% endmacro %}


{#- The table of spend per day and dimensions, or none. -#}
{% macro ltv_cost_input(dataset) %}
    {% if dataset.cost is none %}{{ return(none) }}{% endif %}
    {% set place, installs = dataset.place ~ '.cost', dataset.export or dataset.installs %}
    {% set own_column = '`' ~ ('export' if dataset.export else 'installs') ~ '.cost`' %}
    {% if dataset.cost is not mapping %}
        {% do forecast_eval.refuse_setting(place, 'expected a table of spend, got `' ~ dataset.cost ~ '`. A column goes in ' ~ own_column ~ '.') %}
    {% elif installs.cost is not none %}
        {% do forecast_eval.refuse_setting(place, 'set this table or the column ' ~ own_column ~ ', not both.') %}
    {% elif dataset.install_period != 'day' %}
        {% do forecast_eval.refuse_setting(place, 'a table of spend is by day. With `install_period`, use the column ' ~ own_column ~ '.') %}
    {% endif %}
    {% set required = {'kind': 'column', 'required': true} %}
    {% set input = forecast_eval.checked_input(place, dataset.cost, {
        'date': required, 'value': required, 'project': {'kind': 'column', 'default': installs.project}, 'dimensions': {},
    }) %}
    {% do input.update({'install_date': input.date, 'dimensions': forecast_eval.ltv_shared_dimensions(input, installs)}) %}
    {{ return(input) }}
{% endmacro %}


{#- The dimensions of an input that must meet `installs` on them. -#}
{% macro ltv_shared_dimensions(input, installs) %}
    {% set dimensions = forecast_eval.ltv_named_dimensions(input.place, input) %}
    {% for name in dimensions if name not in installs.dimensions %}
        {% do forecast_eval.refuse_setting(input.place ~ '.dimensions', '`' ~ name ~ '` is not a dimension of ' ~ installs.place ~ '.') %}
    {% endfor %}
    {% if input.project and not installs.project %}
        {% do forecast_eval.refuse_setting(input.place ~ '.project', 'set `project` under ' ~ installs.place ~ ' too.') %}
    {% endif %}
    {{ return(dimensions) }}
{% endmacro %}


{% macro ltv_named_dimensions(place, input) %}
    {{ return(forecast_eval.named_columns(place ~ '.dimensions', input.get('dimensions'), [
        'dataset', 'model', 'revenue_type', 'scheme', 'horizon', 'horizon_days', 'date', 'month', 'install_date', 'install_month',
        'project', 'campaign_tier', 'n_rows', 'actual', 'predicted', 'cohort_error', 'baseline',
        'actual_on_baseline_rows', 'predicted_on_baseline_rows', 'install_week', 'cost', 'target_roas', 'predicted_roas', 'actual_roas',
        'baseline_roas', 'predicted_call', 'actual_call', 'baseline_call', 'is_right', 'baseline_is_right',
    ])) }}
{% endmacro %}


{#- Days of a horizon: the column that `template` names for it. -#}
{% macro ltv_horizon_columns(place, template, horizons, is_long=false) %}
    {% if is_long and forecast_eval.ltv_has_placeholder(template) %}
        {% do forecast_eval.refuse_setting(place, 'with a `horizon` column, expected one column for all horizons, got `' ~ template ~ '`.') %}
    {% elif not is_long and horizons | length > 1 and not forecast_eval.ltv_has_placeholder(template) %}
        {% do forecast_eval.refuse_setting(place,
            'expected a column for each horizon, as in "ltv_{horizon}" or "ltv_{days}d", got `' ~ template ~ '`.') %}
    {% endif %}
    {% set columns = {} %}
    {% for horizon in horizons %}
        {% do columns.update({horizon.days: template.replace('{days}', horizon.days | string).replace('{horizon}', horizon.name)}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro ltv_has_placeholder(template) %}{{ return('{horizon}' in template or '{days}' in template) }}{% endmacro %}
