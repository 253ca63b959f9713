-- One row per dataset and scheme: the dimensions it cuts by, and the revenue types it skips. A family is the schemes
-- that share their dimension with the most values.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}

{%- set flags = {'date': 'by_date', 'month': 'by_month'} %}
{%- for name in forecast_eval.ltv_layout().dimensions %}{% do flags.update({name: 'by_dimension_' ~ loop.index}) %}{% endfor %}
{%- set columns = {'dataset': 'text', 'scheme': 'text', 'family': 'text'} %}
{%- for flag in ['skips_iap', 'skips_ads', 'skips_subscription'] + flags.values() | list %}{% do columns.update({flag: 'boolean'}) %}{% endfor %}
{%- set rows = [] %}
{%- for dataset in forecast_eval.ltv_datasets() if execute %}
    {%- for scheme in dataset.schemes %}
        {%- set family = ['campaign', 'country'] | select('in', scheme.by) | first | default('other') %}
        {%- do rows.append({'dataset': dataset.name, 'scheme': scheme.name, 'family': family}) %}
        {%- for type in ['iap', 'ads', 'subscription'] %}{% do rows[-1].update({'skips_' ~ type: type in scheme.not_for}) %}{% endfor %}
        {%- for name, flag in flags.items() %}{% do rows[-1].update({flag: name in scheme.by}) %}{% endfor %}
        {%- do rows[-1].update({'by_month': true}) if 'date' in scheme.by %}
    {%- endfor %}
{%- endfor %}
{{ forecast_eval.literal_rows(columns, rows) }}
