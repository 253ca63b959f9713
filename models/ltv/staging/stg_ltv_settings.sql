-- One row per dataset. Dates are days from 1970-01-01.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

{%- set epoch = modules.datetime.date(1970, 1, 1) %}
{%- set columns = {
    'dataset': 'text', 'input': 'text', 'complete_day': 'bigint', 'first_judged_day': 'bigint', 'last_judged_day': 'bigint',
    'prediction_age': 'integer', 'smoothing': 'double', 'tolerance': 'double', 'longest_days': 'integer',
} %}
{%- for slot in forecast_eval.ltv_layout().slots %}{% do columns.update({'days_' ~ slot: 'integer'}) %}{% endfor %}
{%- set rows = [] %}
{%- for dataset in forecast_eval.ltv_datasets() %}
    {%- do rows.append({
        'dataset': dataset.name,
        'input': 'export' if dataset.export else 'installs',
        'complete_day': (dataset.complete_through - epoch).days,
        'first_judged_day': ((dataset.installs_from or modules.datetime.date.min) - epoch).days,
        'last_judged_day': ((dataset.installs_to or modules.datetime.date.max) - epoch).days,
        'prediction_age': dataset.prediction_age,
        'smoothing': dataset.smoothing,
        'tolerance': dataset.tolerance,
        'longest_days': dataset.horizons[-1].days,
    }) %}
    {%- for horizon in dataset.horizons %}{% do rows[-1].update({'days_' ~ horizon.index: horizon.days}) %}{% endfor %}
{%- endfor %}
{{ forecast_eval.literal_rows(columns, rows) }}
