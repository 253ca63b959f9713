{#- A query: one row per value in a `predictions` input. `status` says why it cannot be used; `problem`, why it stops the run.
    It is read twice, and is no model because DuckDB and Postgres would then hold a copy of every row. -#}
{% macro ltv_read_predictions() -%}
{%- set has_integer_ids = forecast_eval.ltv_has_integer_ids() %}
{%- set layout = forecast_eval.ltv_layout() %}

with read_rows as (
    {%- for dataset, given, input, days in forecast_eval.ltv_open_predictions() %}
    {%- set columns = input.columns %}
    {%- set cohort = [] %}
    {%- for name in layout.inputs if name == 'project' or 'dim_' ~ name in columns %}
        {%- do cohort.append(forecast_eval.ltv_read_dimension(columns, name)) %}
    {%- endfor %}
    select
        {{ forecast_eval.text_literal(dataset.name) }} as dataset,
        {{ forecast_eval.ltv_read_id(columns.id, has_integer_ids) if given.id
            else forecast_eval.ltv_cohort_key(forecast_eval.ltv_read_day(columns.install_date, dataset.timezone), cohort) }} as install_id,
        {{ forecast_eval.label(forecast_eval.read_key(columns.model, has_few_values=true)) if given.model
            else forecast_eval.text_literal(given.name or 'prediction') }} as model,
        {{ forecast_eval.ltv_read_revenue_type(columns.get('type'), dataset.revenue_types) }} as revenue_type,
        {{ days or forecast_eval.ltv_read_horizon(columns.horizon, dataset.horizons) }} as horizon_days,
        {{ forecast_eval.as_text(columns.horizon.sql if given.horizon else 'null') }} as given_horizon,
        {{ 'true' if given.made_at else 'false' }} as is_dated,
        {{ forecast_eval.read_time(columns.made_at, dataset.timezone) if given.made_at
            else forecast_eval.as_timestamp('null') }} as made_at,
        {{ forecast_eval.read_number(columns['value_' ~ days]) }} as predicted,
        {{ forecast_eval.unreadable([columns['value_' ~ days]], [columns.get('made_at'), columns.get('install_date')]) }} as problem
    {{ input.rows }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- else %}
    {{ forecast_eval.literal_rows({
        'dataset': 'text', 'install_id': 'text', 'model': 'text', 'revenue_type': 'text', 'horizon_days': 'integer',
        'given_horizon': 'text', 'is_dated': 'boolean', 'made_at': 'timestamp', 'predicted': 'double', 'problem': 'text',
    }, []) }}
    {%- endfor %}
)

select
    *,
    case
        when install_id is null then 'missing_id'
        when horizon_days is null then 'unknown_horizon'
        when predicted is null then 'missing_value'
        when is_dated and made_at is null then 'missing_date'
    end as status
from read_rows
{%- endmacro %}
