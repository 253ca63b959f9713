-- One row per model and row of an `export` input. `problem` says why a row stops the run.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized=forecast_eval.input_view()) }}
{%- set layout = forecast_eval.ltv_layout() %}

{% for dataset, model, input, amounts in forecast_eval.ltv_open_exports(layout.slots) -%}
select
    {{ forecast_eval.text_literal(dataset.name) }} as dataset,
    {{ forecast_eval.text_literal(model) }} as model,
    {{ forecast_eval.ltv_read_revenue_type(input.columns.get('type'), dataset.revenue_types) }} as revenue_type,
    {{ forecast_eval.ltv_read_day(input.columns.install_date, dataset.timezone) }} as install_day,
    {%- for name, column in layout.inputs.items() %}
    {{ forecast_eval.ltv_read_dimension(input.columns, name) }} as {{ column }},
    {%- endfor %}
    {%- for name, column in amounts.items() %}
    {{ forecast_eval.read_number(column) if column else forecast_eval.as_double('null') }} as {{ name }},
    {%- endfor %}
    {{ forecast_eval.as_text(input.columns.install_date.sql) }} as given_date,
    {{ forecast_eval.unreadable(amounts.values() | list, [input.columns.install_date]) }} as problem
{{ input.rows }}
{%- if not loop.last %}
union all
{% endif %}
{%- else %}
{%- set columns = {
    'dataset': 'text', 'model': 'text', 'revenue_type': 'text', 'install_day': 'bigint', 'given_date': 'text', 'problem': 'text',
} %}
{%- for column in layout.inputs.values() %}{% do columns.update({column: 'text'}) %}{% endfor %}
{%- for name in layout.amounts %}{% do columns.update({name: 'double'}) %}{% endfor %}
{{- forecast_eval.literal_rows(columns, []) }}
{%- endfor %}
