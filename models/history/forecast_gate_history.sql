-- One row per run, gate, model and slice: its result, and whether it is newly failing.
-- It does not read forecast_gates, since `dbt build` skips all that does when a gate fails.
{{ config(enabled=forecast_eval.any_dataset_sets('gates')) }}
-- Built after {{ ref('forecast_eval', 'forecast_run_starts') }}
{{ forecast_eval.after_every_mart() }}

{%- set judged = ['model', 'revenue_type', 'scheme', 'horizon', 'slice_value'] %}
{%- set columns = {
    'gate_id': 'text', 'description': 'text', 'severity': 'text', 'model': 'text', 'revenue_type': 'text', 'scheme': 'text',
    'horizon': 'text', 'slice': 'text', 'slice_value': 'text', 'metric': 'text', 'observed_value': 'double', 'min_value': 'double',
    'max_value': 'double', 'n': 'bigint', 'reference_model': 'text', 'verdict': 'text', 'passed': 'boolean', 'reason': 'text',
} %}

with runs as (
    {{ forecast_eval.checked_runs() }}
),

-- Two gates that differ only in the slices they list may both judge one.
results as (
    select distinct runs.*, gates.{{ columns | join(', gates.') }}
    from ({{ forecast_eval.judged_gates() }}) as gates
    inner join runs on gates.dataset_type = runs.dataset_type and gates.dataset = runs.dataset
    {%- if forecast_eval.has_optional_datasets() %}
    left join ({{ forecast_eval.skipped_datasets() }}) as skipped
        on runs.dataset_type = skipped.dataset_type and runs.dataset = skipped.dataset
    where skipped.dataset is null
    {%- endif %}
),

-- What failed when each dataset's gates were last judged.
failing as (
    {%- if forecast_eval.open_history() %}
    select distinct dataset_type, dataset, gate_id, {{ judged | join(', ') }}
    from (select *, max(built_at) over (partition by dataset_type, dataset) as last_built_at from {{ this }}) as earlier
    where built_at = last_built_at and not passed
    {%- else %}
    select * from results where 1 = 0
    {%- endif %}
),

compared as (
    select results.*, not results.passed and failing.gate_id is null as is_newly_failing
    from results
    left join failing
        on
            results.dataset_type = failing.dataset_type and results.dataset = failing.dataset and results.gate_id = failing.gate_id
            {%- for name in judged %}
            and coalesce('=' || results.{{ name }}, '') = coalesce('=' || failing.{{ name }}, '')
            {%- endfor %}
)

{{ forecast_eval.rows_to_append('compared', dict(columns, is_newly_failing='boolean')) }}
