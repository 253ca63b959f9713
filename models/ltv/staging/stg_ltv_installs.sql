-- One row per row of an `installs` input, and per unit of an export whose predictions have their own table.
-- `status` says why a row cannot be used; `problem`, why it stops the run.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{{ forecast_eval.ltv_after_settings() }}
{%- set has_integer_ids = forecast_eval.ltv_has_integer_ids() %}
{%- set layout = forecast_eval.ltv_layout() %}
{%- set dimensions = layout.inputs.values() | join(', ') %}

{#- Written out twice, as DuckDB and Postgres would hold a copy of every row. #}
{%- set read_rows %}
    {%- for dataset in forecast_eval.ltv_datasets() if dataset.installs %}
    {%- set given = dataset.installs %}
    {%- set input = forecast_eval.open_input(given, forecast_eval.ltv_install_columns(given, {'id': given.id, 'cost': given.cost})) %}
    select
        {{ forecast_eval.text_literal(dataset.name) }} as dataset,
        {{ forecast_eval.ltv_read_id(input.columns.id, has_integer_ids) }} as install_id,
        {{ forecast_eval.ltv_read_day(input.columns.install_date, dataset.timezone) }} as install_day,
        {%- for name, column in layout.inputs.items() %}
        {{ forecast_eval.ltv_read_dimension(input.columns, name) }} as {{ column }},
        {%- endfor %}
        {{ forecast_eval.read_number(input.columns.cost) if given.cost else forecast_eval.as_double('null') }} as cost,
        {{ forecast_eval.unreadable([input.columns.get('cost')], [input.columns.install_date]) }} as problem
    {{ input.rows }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- else %}
    {{ forecast_eval.literal_rows(forecast_eval.ltv_with_columns({'install_day': 'bigint', 'cost': 'double'},
        ['dataset', 'install_id', 'problem'] + layout.inputs.values() | list, 'text'), []) }}
    {%- endfor %}
{%- endset %}
{%- set installs %}
    select
        dataset,
        'installs' as input,
        install_id,
        install_day,
        install_day as last_day,
        {{ dimensions }},
        cast(1 as bigint) as n_rows,
        cost,
        problem,
        case
            when install_id is null then 'missing_id'
            when install_day is null then 'missing_date'
        end as status
    from ({{ read_rows }}) as read_rows
    {%- if forecast_eval.ltv_uses('predictions_for_export') %}

    union all

    select distinct
        dataset, 'export', unit_id, install_day, last_day, {{ dimensions }}, unit_rows, unit_cost,
        {{ forecast_eval.as_text('null') }}, status
    from {{ ref('forecast_eval', 'stg_ltv_exports') }}
    where model is null and status is null
    {%- endif %}
{%- endset %}

with repeated as (
    select
        dataset,
        min(install_id) as first_id,
        count(*) as n_ids
    from (
        select dataset, install_id
        from ({{ installs }}) as installs
        where status is null
        group by dataset, install_id
        having count(*) > 1
    ) as ids
    group by dataset
)

-- Repeated ids would multiply the rows of every join, so none of their dataset's installs is usable.
select
    installs.dataset,
    input,
    install_id,
    install_day,
    last_day,
    {{ dimensions }},
    n_rows,
    cost,
    status,
    status is null and repeated.dataset is null as is_usable,
    case
        when problem is not null then problem || {{ forecast_eval.sentence(' See id {}.', ['install_id']) }}
        when install_id = first_id then {{ forecast_eval.sentence(
            'install id `{}` is on more than one row (ids that repeat: {}). Keep one row per id with `{}.where`, '
            ~ 'or give every `id` an expression that tells them apart.', ['first_id', 'n_ids', 'input']) }}
    end as problem
from ({{ installs }}) as installs
left join {{ forecast_eval.few_rows('repeated') }} as repeated on installs.dataset = repeated.dataset
