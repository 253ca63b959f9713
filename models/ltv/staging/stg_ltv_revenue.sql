-- One row per row of a `revenue` input. `status` says why a row cannot be used; `problem`, why it stops the run.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{{ forecast_eval.ltv_after_settings() }}
{%- set has_integer_ids = forecast_eval.ltv_has_integer_ids() %}

with read_rows as (
    {%- for dataset in forecast_eval.ltv_datasets() if dataset.revenue %}
    {%- set given = dataset.revenue %}
    {%- set wanted = {'id': given.id, 'date': given.date, 'value': given.value, 'type': given.revenue_type} %}
    {%- set input = forecast_eval.open_input(given, wanted) %}
    select
        {{ forecast_eval.text_literal(dataset.name) }} as dataset,
        {{ forecast_eval.ltv_read_id(input.columns.id, has_integer_ids) }} as install_id,
        {{ forecast_eval.ltv_read_revenue_type(input.columns.get('type'), dataset.revenue_types) }} as revenue_type,
        {{ forecast_eval.to_seconds(forecast_eval.read_time(input.columns.date, dataset.timezone)) }} as revenue_seconds,
        {{ forecast_eval.read_number(input.columns.value) }} as amount,
        {{ forecast_eval.ltv_day_number(dataset.complete_through) }} as complete_day,
        {{ [dataset.horizons[-1].days, forecast_eval.ltv_early_days()] | max }} as longest_days,
        {{ forecast_eval.unreadable([input.columns.value], [input.columns.date]) }} as problem
    {{ input.rows }}
    {%- if not loop.last %}
    union all
    {%- endif %}
    {%- else %}
    {{ forecast_eval.literal_rows({
        'dataset': 'text', 'install_id': 'text', 'revenue_type': 'text', 'revenue_seconds': 'bigint', 'amount': 'double', 'problem': 'text',
        'complete_day': 'bigint', 'longest_days': 'integer',
    }, []) }}
    {%- endfor %}
)

select
    *,
    {{ forecast_eval.ltv_day_of('revenue_seconds') }} as revenue_day,
    case
        when install_id is null then 'missing_id'
        when revenue_seconds is null then 'missing_date'
        when amount is null then 'missing_value'
    end as status
from read_rows
