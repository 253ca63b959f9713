-- One row per predictions or signals table.
{{ config(enabled=forecast_eval.has_dataset('models')) }}
-- Built after {{ ref('forecast_eval', 'stg_forecast_settings') }}

{%- set rows = [] %}
{%- for dataset in forecast_eval.forecast_datasets() %}
    {%- for input in dataset.predictions + [dataset.signals] if input %}
        {%- do rows.append(dict(input, dataset_key=dataset.key, input_key=input.key, input=input.label, relation=input.ref
            or input.source)) %}
    {%- endfor %}
{%- endfor %}
{{ forecast_eval.literal_rows(
    {'dataset_key': 'bigint', 'input_key': 'bigint', 'input': 'text', 'relation': 'text', 'role': 'text', 'has_fixed_horizon': 'boolean'},
    rows) }}
