-- One row per series and set of attribute values: all that the checks need, from one pass over the actuals.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set columns = ['dataset_key', 'series_id'] %}
{%- for name in forecast_eval.series_column_names() %}{% do columns.append(forecast_eval.output_name(name)) %}{% endfor %}

-- Repeated periods are sought within blocks of 32, which is far cheaper than grouping by every period.
with blocks as (
    select
        {{ columns | join(', ') }},
        count(*) as n_input_rows,
        count(period_index) as n_rows,
        {{ forecast_eval.count_distinct_in_block('period_index') }} as n_periods,
        min(period_at) as first_at,
        max(period_at) as last_at,
        max(case when value is not null and not is_ahead then period_at end) as last_value_at,
        min(weight) as least_weight,
        min(problem) as problem
    from {{ ref('forecast_eval', 'stg_forecast_actuals') }}
    group by {{ columns | join(', ') }}, {{ forecast_eval.floor_divide('period_index', 32) }}
)

select
    {{ columns | join(', ') }},
    sum(n_input_rows) as n_input_rows,
    sum(n_rows) as n_rows,
    sum(n_rows) > sum(n_periods) as has_repeated_periods,
    min(first_at) as first_at,
    max(last_at) as last_at,
    max(last_value_at) as last_value_at,
    min(least_weight) as least_weight,
    min(problem) as problem
from blocks
group by {{ columns | join(', ') }}
