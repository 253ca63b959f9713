-- One row per model and slice that a coverage gate asks for: the model's share of the rows that were due there.
-- A slice that the model skips has a row too.
{{ config(enabled=forecast_eval.covers_per_slice(), materialized='ephemeral') }}

with due_rows as (
    {{ forecast_eval.due_rows() }}
),

due as (
    select dataset_key, slice, slice_value, count(*) as n
    from (
        {{ forecast_eval.in_gate_slices('due_rows', ['coverage']) }}
    ) as due_slices
    group by dataset_key, slice, slice_value
),

own_rows as (
    select model_key, series_key, period_index, period, horizon
    from ({{ forecast_eval.every_error() }}) as errors
),

own_sizes as (
    select model_key, slice, slice_value, count(*) as n
    from (
        {{ forecast_eval.in_gate_slices('own_rows', ['coverage']) }}
    ) as own_slices
    group by model_key, slice, slice_value
)

select
    models.dataset,
    models.model,
    due.slice,
    due.slice_value,
    coalesce(own_sizes.n, 0) as n,
    {{ forecast_eval.ratio('coalesce(own_sizes.n, 0)', 'due.n') }} as coverage
from due
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on due.dataset_key = models.dataset_key
left join own_sizes
    on models.model_key = own_sizes.model_key and due.slice = own_sizes.slice and due.slice_value = own_sizes.slice_value
