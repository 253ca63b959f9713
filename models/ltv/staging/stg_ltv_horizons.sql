-- One row per dataset and horizon, indexed from the shortest.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

{%- set rows = [] %}
{%- for dataset in forecast_eval.ltv_datasets() if execute %}
    {%- for horizon in dataset.horizons %}
        {%- do rows.append({'dataset': dataset.name, 'horizon_index': horizon.index, 'horizon': horizon.name, 'horizon_days': horizon.days}) %}
    {%- endfor %}
{%- endfor %}
{{ forecast_eval.literal_rows({'dataset': 'text', 'horizon_index': 'integer', 'horizon': 'text', 'horizon_days': 'integer'}, rows) }}
