{#- The settings as queries, for the models that do not loop over datasets. The first checks them at parse time, so the
    others need not. -#}

{% macro ltv_settings_table() %}
    {% set rows, runs = [], forecast_eval.run_values('ltv') %}
    {% for dataset in forecast_eval.ltv_datasets() %}
        {% for horizon in dataset.horizons %}
            {% do rows.append({
                'dataset': dataset.name,
                'horizon': horizon.name,
                'horizon_days': horizon.days,
                'input': 'export' if dataset.export else 'installs',
                'has_install_rows': (dataset.export or dataset.installs).id is not none,
                'install_period': dataset.install_period,
                'complete_day': forecast_eval.ltv_day_number(dataset.complete_through),
                'follows_data': dataset.follows_data,
                'first_judged_day': forecast_eval.ltv_day_number(dataset.installs_from),
                'last_judged_day': forecast_eval.ltv_day_number(dataset.installs_to),
                'prediction_age': dataset.prediction_age,
                'smoothing': dataset.smoothing,
                'tolerance': dataset.tolerance,
                'min_cohorts': dataset.min_cohorts,
                'min_coverage': dataset.min_coverage,
                'target_roas': dataset.target_roas.get(horizon.name),
            }) %}
            {% do rows[-1].update(runs[dataset.name]) %}
        {% endfor %}
    {% endfor %}
    {{ return(forecast_eval.literal_rows(dict({
        'dataset': 'text', 'horizon': 'text', 'horizon_days': 'integer', 'input': 'text', 'has_install_rows': 'boolean',
        'install_period': 'text', 'complete_day': 'bigint', 'follows_data': 'boolean', 'first_judged_day': 'bigint',
        'last_judged_day': 'bigint', 'smoothing': 'double', 'tolerance': 'double', 'min_cohorts': 'integer',
        'min_coverage': 'double', 'prediction_age': 'integer', 'target_roas': 'double',
    }, **forecast_eval.run_columns()), rows)) }}
{% endmacro %}


{#- Days from 1970-01-01 to a date setting. -#}
{% macro ltv_day_number(date) %}{{ return((date - modules.datetime.date(1970, 1, 1)).days if date else none) }}{% endmacro %}


{#- Makes a model depend on every input, so that selecting one with `+` rebuilds all that the settings shape. -#}
{% macro ltv_depend_on_inputs() %}
    {% for dataset in forecast_eval.ltv_datasets() if not execute %}
        {% for key in ['export', 'installs', 'revenue', 'cost'] if dataset[key] %}
            {% do forecast_eval.open_input(dataset[key], {}) %}
        {% endfor %}
        {% for input in dataset.predictions %}{% do forecast_eval.open_input(input, {}) %}{% endfor %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}


{#- Puts a model downstream of the settings without adding them to its SQL. -#}
{% macro ltv_after_settings() %}
    {% do ref('forecast_eval', 'stg_ltv_settings') if not execute %}
    {{ return('') }}
{% endmacro %}


{% macro ltv_schemes_table() %}
    {% set flags = {'date': 'by_date', 'month': 'by_month'} %}
    {% set layout = forecast_eval.ltv_layout() %}
    {% for name, column in layout.dimensions.items() %}{% do flags.update({name: layout.flags[column]}) %}{% endfor %}
    {% set columns = forecast_eval.ltv_with_columns({'dataset': 'text', 'scheme': 'text', 'family': 'text'},
        ['has_costs', 'skips_iap', 'skips_ads', 'skips_subscription'] + flags.values() | list, 'boolean') %}
    {% set rows = [] %}
    {% for dataset in (forecast_eval.ltv_datasets() if execute else []) %}
        {% for scheme in dataset.schemes %}
            {% set family = 'campaign' if 'campaign' in scheme.by or 'campaign_tier' in scheme.by
                else 'country' if 'country' in scheme.by else 'other' %}
            {% set row = {'dataset': dataset.name, 'scheme': scheme.name, 'family': family,
                'has_costs': forecast_eval.ltv_has_costs(dataset, scheme)} %}
            {% for type in ['iap', 'ads', 'subscription'] %}{% do row.update({'skips_' ~ type: type in scheme.not_for}) %}{% endfor %}
            {% for name, flag in flags.items() %}{% do row.update({flag: name in scheme.by}) %}{% endfor %}
            {% do rows.append(dict(row, by_month=row.by_month or row.by_date)) %}
        {% endfor %}
    {% endfor %}
    {{ return(forecast_eval.literal_rows(columns, rows)) }}
{% endmacro %}


{#- Whether a scheme's cohorts have a known cost. A `cost` table says nothing of cohorts finer than its own rows. -#}
{% macro ltv_has_costs(dataset, scheme) %}
    {% if not dataset.cost %}{{ return((dataset.export or dataset.installs).cost is not none) }}{% endif %}
    {% set known = ['project', 'date', 'month'] + dataset.cost.dimensions | list
        + (['campaign_tier'] if 'campaign' in dataset.cost.dimensions else []) %}
    {{ return(scheme.by | reject('in', known) | list | length == 0) }}
{% endmacro %}
