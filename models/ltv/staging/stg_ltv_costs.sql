-- One row per row of a `cost` input. `status` says why a row cannot be used; `problem`, why it stops the run.
{{ config(enabled=forecast_eval.ltv_uses('cost_table')) }}
{{ forecast_eval.ltv_after_settings() }}
{%- set layout = forecast_eval.ltv_layout() %}

with read_rows as (
    {%- for dataset in forecast_eval.ltv_datasets() if dataset.cost %}
    {%- set input = forecast_eval.open_input(dataset.cost,
        forecast_eval.ltv_install_columns(dataset.cost, {'value': dataset.cost.value})) %}
    select
        {{ forecast_eval.text_literal(dataset.name) }} as dataset,
        {{ forecast_eval.ltv_read_day(input.columns.install_date, dataset.timezone) }} as install_day,
        {%- for name, column in layout.inputs.items() %}
        {{ forecast_eval.ltv_read_dimension(input.columns, name) }} as {{ column }},
        {%- endfor %}
        {{ forecast_eval.read_number(input.columns.value) }} as cost,
        {{ forecast_eval.unreadable([input.columns.value], [input.columns.install_date]) }} as problem
    {{ input.rows }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select
    *,
    {{ forecast_eval.ltv_cost_key(layout) }} as cost_key,
    case
        when install_day is null then 'missing_date'
        when cost is null then 'missing_value'
    end as status
from read_rows
