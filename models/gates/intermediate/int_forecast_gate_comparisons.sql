-- One row per model, slice that a `beats` gate asks for, and role of reference: the model's skill against the toughest
-- baseline or benchmark there, on the rows they share.
{{ config(enabled=forecast_eval.any_dataset_sets('gates', ['forecast'])
    and forecast_eval.has_dataset('models'), materialized='ephemeral') }}

{%- set measures = ['beats baseline', 'beats benchmark'] %}

with
{%- if forecast_eval.compares_per_segment() %}
{%- for name, rows in [('pair_rows', ref('forecast_eval', 'int_forecast_pair_rows')),
    ('model_errors', '(' ~ forecast_eval.model_errors() ~ ')')] %}
{{ name }} as (
    {{ forecast_eval.in_gate_slices('(' ~ forecast_eval.in_units(rows) ~ ')', measures) }}
),
{% endfor %}
sums as (
    {{ forecast_eval.aggregate_pairs('pair_rows', 'model_errors', ['slice', 'slice_value', 'unit'], forecast_eval.pair_sums()) }}
),
{%- else %}
sums as (
    {{ forecast_eval.in_gate_slices(ref('forecast_eval', 'int_forecast_pair_sums'), measures, has_periods=false) }}
),
{%- endif %}

units as (
    {{ forecast_eval.pair_unit_errors('sums', ['slice', 'slice_value']) }}
),

pairs as (
    select
        model_key,
        reference_key,
        slice,
        slice_value,
        cast(sum(n) as bigint) as n,
        {{ forecast_eval.over_units('prediction_error') }} as prediction_error,
        {{ forecast_eval.over_units('reference_error') }} as reference_error
    from units
    group by model_key, reference_key, slice, slice_value
),

-- Two benchmarks meet once, and either may be the one judged.
both_sides as (
    select * from pairs
    union all
    select reference_key, model_key, slice, slice_value, n, reference_error, prediction_error
    from pairs
    where reference_key in (
        select model_key from {{ ref('forecast_eval', 'int_forecast_models') }}
        where role = 'benchmark'
    )
),

own_rows as (
    select
        errors.model_key,
        errors.series_key,
        errors.period_index,
        errors.period,
        errors.horizon
    from ({{ forecast_eval.model_errors() }}) as errors
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on errors.model_key = models.model_key
    where {{ forecast_eval.averaging_unit('models.averaging', 'errors') }} is not null
),

own_sizes as (
    select
        model_key,
        slice,
        slice_value,
        count(*) as n_own
    from (
        {{ forecast_eval.in_gate_slices('own_rows', measures) }}
    ) as own_slices
    group by model_key, slice, slice_value
),

comparisons as (
    select
        both_sides.*,
        own_sizes.n_own,
        models.perfect
    from both_sides
    inner join own_sizes
        on
            both_sides.model_key = own_sizes.model_key and both_sides.slice = own_sizes.slice
            and both_sides.slice_value = own_sizes.slice_value
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on both_sides.model_key = models.model_key
),

toughest as (
    {{ forecast_eval.toughest_references('comparisons', ['model_key', 'slice', 'slice_value']) }}
),

roles as (
    select 'baseline' as reference_role
    union all
    select 'benchmark' as reference_role
)

-- A slice in which the model meets no reference keeps its row, so that the gate fails there.
select
    models.dataset,
    models.model,
    'beats ' || roles.reference_role as measure,
    own_sizes.slice,
    own_sizes.slice_value,
    coalesce(toughest.n, 0) as n,
    toughest.reference_model,
    toughest.prediction_error,
    toughest.reference_error,
    models.perfect,
    tested.verdict
from own_sizes
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on own_sizes.model_key = models.model_key
cross join roles
left join toughest
    on
        own_sizes.model_key = toughest.model_key and own_sizes.slice = toughest.slice and own_sizes.slice_value = toughest.slice_value
        and roles.reference_role = toughest.reference_role
left join {{ ref('forecast_eval', 'int_forecast_comparisons') }} as tested
    on
        toughest.model_key = tested.model_key and toughest.reference_key = tested.reference_key
        and case toughest.slice when '' then '' when 'horizon'
            then toughest.slice_value end = coalesce({{ forecast_eval.as_text('tested.horizon') }}, '')
