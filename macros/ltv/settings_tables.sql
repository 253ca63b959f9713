{#- The settings as queries, for the models that do not loop over datasets. The first checks them at parse time, so the
    others need not. -#}

{% macro ltv_settings_table() %}
    {% set date = modules.datetime.date %}
    {% set epoch = date(1970, 1, 1) %}
    {% set columns = {
        'dataset': 'text', 'input': 'text', 'complete_day': 'bigint', 'first_judged_day': 'bigint', 'last_judged_day': 'bigint',
        'prediction_age': 'integer', 'smoothing': 'double', 'tolerance': 'double', 'longest_days': 'integer',
    } %}
    {% for slot in forecast_eval.ltv_layout().slots %}{% do columns.update({'days_' ~ slot: 'integer'}) %}{% endfor %}
    {% set rows = [] %}
    {% for dataset in forecast_eval.ltv_datasets() %}
        {% set row = {
            'dataset': dataset.name,
            'input': 'export' if dataset.export else 'installs',
            'complete_day': (dataset.complete_through - epoch).days,
            'first_judged_day': ((dataset.installs_from or date(1, 1, 1)) - epoch).days,
            'last_judged_day': ((dataset.installs_to or date(9999, 12, 31)) - epoch).days,
            'prediction_age': dataset.prediction_age,
            'smoothing': dataset.smoothing,
            'tolerance': dataset.tolerance,
            'longest_days': dataset.horizons[-1].days,
        } %}
        {% for horizon in dataset.horizons %}{% do row.update({'days_' ~ horizon.index: horizon.days}) %}{% endfor %}
        {% do rows.append(row) %}
    {% endfor %}
    {{ return(forecast_eval.literal_rows(columns, rows)) }}
{% endmacro %}


{% macro ltv_horizons_table() %}
    {% set rows = [] %}
    {% for dataset in (forecast_eval.ltv_datasets() if execute else []) %}
        {% for horizon in dataset.horizons %}
            {% do rows.append({'dataset': dataset.name, 'horizon_index': horizon.index, 'horizon': horizon.name,
                'horizon_days': horizon.days}) %}
        {% endfor %}
    {% endfor %}
    {{ return(forecast_eval.literal_rows({'dataset': 'text', 'horizon_index': 'integer', 'horizon': 'text', 'horizon_days': 'integer'},
        rows)) }}
{% endmacro %}


{% macro ltv_schemes_table() %}
    {% set flags = {'date': 'by_date', 'month': 'by_month'} %}
    {% set layout = forecast_eval.ltv_layout() %}
    {% for name, column in layout.dimensions.items() %}{% do flags.update({name: layout.flags[column]}) %}{% endfor %}
    {% set columns = {'dataset': 'text', 'scheme': 'text', 'family': 'text'} %}
    {% for flag in ['skips_iap', 'skips_ads', 'skips_subscription'] + flags.values() | list %}
        {% do columns.update({flag: 'boolean'}) %}
    {% endfor %}
    {% set rows = [] %}
    {% for dataset in (forecast_eval.ltv_datasets() if execute else []) %}
        {% for scheme in dataset.schemes %}
            {% set family = 'campaign' if 'campaign' in scheme.by or 'campaign_tier' in scheme.by
                else 'country' if 'country' in scheme.by else 'other' %}
            {% set row = {'dataset': dataset.name, 'scheme': scheme.name, 'family': family} %}
            {% for type in ['iap', 'ads', 'subscription'] %}{% do row.update({'skips_' ~ type: type in scheme.not_for}) %}{% endfor %}
            {% for name, flag in flags.items() %}{% do row.update({flag: name in scheme.by}) %}{% endfor %}
            {% do rows.append(dict(row, by_month=row.by_month or row.by_date)) %}
        {% endfor %}
    {% endfor %}
    {{ return(forecast_eval.literal_rows(columns, rows)) }}
{% endmacro %}
