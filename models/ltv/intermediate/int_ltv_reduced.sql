-- All that is kept of the inputs; nothing later reads a single install. A row with a `family` is a sum of cells: one per
-- model, revenue type, project, install day and whatever else that family of schemes cuts by. A row with an `input` is
-- one of int_ltv_input_counts. The two share a table so that one pass over the events gives both.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set cuts = layout.inputs.values() | reject('eq', 'dim_project') | list %}
{%- set no_text = forecast_eval.as_text('null') %}
{{ forecast_eval.stop_on_problems(forecast_eval.ltv_input_problems()) }}

with families as (
    select
        dataset,
        family
        {%- for column in cuts %},
        count(case when {{ layout.flags[column] }}{{ ' or ' ~ layout.flags.dim_campaign_tier if column == 'dim_campaign' }} then 1 end) > 0
            as {{ layout.flags[column] }}{% endfor %}
    from {{ ref('forecast_eval', 'stg_ltv_schemes') }}
    group by dataset, family
)

select
    cells.dataset,
    cells.model,
    cells.revenue_type,
    families.family,
    cells.install_day,
    cells.dim_project,
    {%- for column in cuts %}
    case when families.{{ layout.flags[column] }} then cells.{{ column }} end as {{ column }},
    {%- endfor %}
    {%- for name in layout.amounts %}
    sum(cells.{{ name }}) as {{ name }},
    {%- endfor %}
    cast(sum(cells.n_rows) as bigint) as n_rows,
    {{ no_text }} as input,
    cast(null as integer) as horizon_index,
    {{ no_text }} as status,
    {{ no_text }} as example,
    {{ no_text }} as conflicting
from {{ ref('forecast_eval', 'int_ltv_cells') }} as cells
inner join families on cells.dataset = families.dataset
group by
    {{ range(1, 7 + cuts | length) | join(', ') }}
    {%- for slot in layout.slots %},
    cells.predicted_{{ slot }} is null{% endfor %}

union all

select
    dataset,
    model,
    revenue_type,
    {{ 'null, ' * (3 + cuts | length + layout.amounts | length) -}}
    cast(n_rows as bigint),
    input,
    horizon_index,
    status,
    example,
    conflicting
from {{ ref('forecast_eval', 'int_ltv_input_counts') }}
