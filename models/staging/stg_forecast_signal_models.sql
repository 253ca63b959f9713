-- One row per dataset and regression on its signals. `signal_name` is filled where one is used alone.
{{ config(enabled=forecast_eval.uses('signals')) }}
-- Built after {{ ref('forecast_eval', 'stg_forecast_settings') }}

{%- set rows = [] %}
{%- for dataset in forecast_eval.forecast_datasets() if dataset.signals %}
    {%- for regression in dataset.signals.models %}
        {%- do rows.append(dict(
            regression, dataset_key=dataset.key, signal_name=regression.get('signal'), n_signals=regression.inputs | length)) %}
    {%- endfor %}
{%- endfor %}
{{ forecast_eval.literal_rows(
    {'dataset_key': 'bigint', 'model': 'text', 'fit': 'text', 'is_judged': 'boolean', 'signal_name': 'text', 'n_signals': 'integer'},
    rows) }}
