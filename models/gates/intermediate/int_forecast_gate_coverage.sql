-- One row per model and slice that a coverage gate asks for: the model's share of the rows anyone was scored on there.
-- A slice that the model skips has a row too.
{{ config(enabled=forecast_eval.any_dataset_sets('gates', ['forecast']), materialized='ephemeral') }}

with exam_rows as (
    {{ forecast_eval.scored_exam_rows() }}
),

exam_sizes as (
    select dataset_key, slice, slice_value, count(*) as n
    from (
        {{ forecast_eval.in_gate_slices('exam_rows', ['coverage']) }}
    ) as exam_slices
    group by dataset_key, slice, slice_value
),

own_rows as (
    select model_key, series_key, period_index - cutoff_index as horizon
    from {{ ref('forecast_eval', 'int_forecast_errors') }}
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
    exam_sizes.slice,
    exam_sizes.slice_value,
    coalesce(own_sizes.n, 0) as n,
    {{ forecast_eval.ratio('coalesce(own_sizes.n, 0)', 'exam_sizes.n') }} as coverage
from exam_sizes
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on exam_sizes.dataset_key = models.dataset_key
left join own_sizes
    on models.model_key = own_sizes.model_key and exam_sizes.slice = own_sizes.slice and exam_sizes.slice_value = own_sizes.slice_value
