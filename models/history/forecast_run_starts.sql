-- One row per run and dataset, stored as the run begins.
{{ config(enabled=forecast_eval.has_any_dataset(), pre_hook='{{ forecast_eval.drop_stale_marts() }}') }}

with runs as (
    {{ forecast_eval.begun_runs() }}
),

starts as (
    select
        run_id,
        built_at,
        dataset_type,
        dataset,
        package_version,
        dataset_fingerprint as settings_fingerprint,
        fingerprint as build_fingerprint,
        '{{ 'forecast' if forecast_eval.has_forecasts() }} {{ 'ltv' if forecast_eval.has_ltv_datasets() }}' as dataset_types,
        {{ forecast_eval.text_literal(forecast_eval.noted_marts()) }} as marts,
        {{ forecast_eval.text_literal(this) }} as noted_in
    from runs
)

{{ forecast_eval.rows_to_append('starts', {
    'package_version': 'text', 'settings_fingerprint': 'text', 'build_fingerprint': 'text', 'dataset_types': 'text', 'marts': 'text',
    'noted_in': 'text',
}) }}
