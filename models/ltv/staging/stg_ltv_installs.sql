-- One row per row of an `installs` input. `status` says why a row cannot be used; `problem`, why it stops the run.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized=forecast_eval.input_view()) }}
{%- set has_integer_ids = forecast_eval.ltv_has_integer_ids() %}
{%- set layout = forecast_eval.ltv_layout() %}

with read_rows as (
    {%- for dataset in forecast_eval.ltv_datasets() if dataset.installs %}
    {%- set given = dataset.installs %}
    {%- set input = forecast_eval.open_input(given, forecast_eval.ltv_install_columns(given, {'id': given.id})) %}
    select
        {{ forecast_eval.text_literal(dataset.name) }} as dataset,
        {{ forecast_eval.ltv_read_id(input.columns.id, has_integer_ids) }} as install_id,
        {{ forecast_eval.ltv_read_day(input.columns.install_date, dataset.timezone) }} as install_day,
        {%- for name, column in layout.inputs.items() %}
        {{ forecast_eval.ltv_read_dimension(input.columns, name) }} as {{ column }},
        {%- endfor %}
        {{ forecast_eval.unreadable(times=[input.columns.install_date]) }} as problem
    {{ input.rows }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- else %}
    {%- set columns = {'dataset': 'text', 'install_id': 'text', 'install_day': 'bigint', 'problem': 'text'} %}
    {%- for column in layout.inputs.values() %}{% do columns.update({column: 'text'}) %}{% endfor %}
    {{ forecast_eval.literal_rows(columns, []) }}
    {%- endfor %}
)

select
    *,
    case
        when install_id is null then 'missing_id'
        when install_day is null then 'missing_date'
    end as status
from read_rows
