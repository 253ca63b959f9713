-- One row per value in a `predictions` input. `status` says why it cannot be used; `problem`, why it stops the run.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized=forecast_eval.input_view()) }}
{%- set has_integer_ids = forecast_eval.ltv_has_integer_ids() %}

with read_rows as (
    {%- for dataset, given, input, index in forecast_eval.ltv_open_predictions() %}
    {%- set columns = input.columns %}
    select
        {{ forecast_eval.text_literal(dataset.name) }} as dataset,
        {{ forecast_eval.ltv_read_id(columns.id, has_integer_ids) }} as install_id,
        {{ forecast_eval.label(forecast_eval.read_key(columns.model)) if given.model
            else forecast_eval.text_literal(given.name or 'prediction') }} as model,
        {{ forecast_eval.ltv_read_revenue_type(columns.get('type'), dataset.revenue_types) }} as revenue_type,
        {{ index or forecast_eval.ltv_read_horizon(columns.horizon, dataset.horizons) }} as horizon_index,
        {{ forecast_eval.as_text(columns.horizon.sql if given.horizon else 'null') }} as given_horizon,
        {{ 'true' if given.made_at else 'false' }} as is_dated,
        {{ forecast_eval.read_time(columns.made_at, dataset.timezone) if given.made_at
            else forecast_eval.as_timestamp('null') }} as made_at,
        {{ forecast_eval.read_number(columns['value_' ~ index]) }} as predicted,
        {{ forecast_eval.unreadable([columns['value_' ~ index]], [columns.get('made_at')]) }} as problem
    {{ input.rows }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- else %}
    {{ forecast_eval.literal_rows({
        'dataset': 'text', 'install_id': 'text', 'model': 'text', 'revenue_type': 'text', 'horizon_index': 'integer',
        'given_horizon': 'text', 'is_dated': 'boolean', 'made_at': 'timestamp', 'predicted': 'double', 'problem': 'text',
    }, []) }}
    {%- endfor %}
)

select
    *,
    case
        when install_id is null then 'missing_id'
        when horizon_index is null then 'unknown_horizon'
        when predicted is null then 'missing_value'
        when is_dated and made_at is null then 'missing_date'
    end as status
from read_rows
