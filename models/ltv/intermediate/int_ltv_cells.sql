-- One row per model, revenue type and finest cohort: an install day with every dimension. Both input forms meet here,
-- and nothing later reads a single install. `total_` sums cover every row; the others, rows that have a prediction.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set keys = (['dataset', 'model', 'revenue_type', 'install_day'] + layout.inputs.values() | list) | join(', ') %}
{{ forecast_eval.stop_on_problems(forecast_eval.ltv_event_problems() ~ 'union all' ~ forecast_eval.ltv_export_problems()) }}

with input_rows as (
    {%- for input in ['int_ltv_install_rows', 'stg_ltv_exports'] %}
    select
        {{ keys }},
        early_revenue
        {%- for slot in layout.slots %},
        actual_{{ slot }},
        predicted_{{ slot }}{% endfor %}
    from {{ ref(input) }}
    where install_day is not null
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- endfor %}
)

select
    {{ keys }},
    count(*) as total_rows,
    coalesce(sum(early_revenue), 0) as total_early_revenue
    {%- for slot in layout.slots %},
    coalesce(sum(actual_{{ slot }}), 0) as total_actual_{{ slot }},
    count(predicted_{{ slot }}) as n_rows_{{ slot }},
    coalesce(sum(predicted_{{ slot }}), 0) as predicted_{{ slot }},
    coalesce(sum(case when predicted_{{ slot }} is not null then actual_{{ slot }} end), 0) as actual_{{ slot }},
    coalesce(sum(case when predicted_{{ slot }} is not null then early_revenue end), 0) as early_revenue_{{ slot }}{% endfor %}
from input_rows
group by {{ keys }}
