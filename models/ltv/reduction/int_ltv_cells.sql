-- One row per model, revenue type and finest cohort: an install day with every dimension. Both input forms meet here.
-- Rows that have predictions for different horizons stay apart, so a NULL prediction holds for all of a cell's rows.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set keys = (['dataset', 'model', 'revenue_type', 'install_day'] + layout.inputs.values() | list) | join(', ') %}

with input_rows as (
    {%- for input in ['int_ltv_install_rows', 'stg_ltv_exports'] %}
    select
        {{ keys }},
        {{ layout.amounts | join(', ') }}
    from {{ ref('forecast_eval', input) }}
    where install_day is not null
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select
    {{ keys }},
    count(*) as n_rows
    {%- for name in layout.amounts %},
    sum({{ name }}) as {{ name }}{% endfor %}
from input_rows
group by
    {{ keys }}
    {%- for slot in layout.slots %},
    predicted_{{ slot }} is null{% endfor %}
