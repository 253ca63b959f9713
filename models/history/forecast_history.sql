-- One row per run and row of forecast_leaderboard or ltv_weighted_errors, in columns that no setting changes.
{{ config(enabled=forecast_eval.has_any_dataset()) }}
-- Built after {{ ref('forecast_eval', 'forecast_run_starts') }}
{{ forecast_eval.after_every_mart() }}

{%- set columns = {
    'model': 'text', 'role': 'text', 'revenue_type': 'text', 'scheme': 'text', 'horizon': 'text', 'horizon_days': 'bigint',
    'rank': 'bigint', 'metric': 'text', 'averaging': 'text', 'n': 'bigint', 'n_series': 'bigint', 'coverage': 'double',
    'prediction_error': 'double', 'baseline_model': 'text', 'baseline_error': 'double', 'error_on_baseline_rows': 'double',
    'skill': 'double', 'p_value': 'double', 'verdict': 'text', 'benchmark_model': 'text', 'benchmark_error': 'double',
    'error_on_benchmark_rows': 'double', 'benchmark_skill': 'double', 'benchmark_p_value': 'double', 'benchmark_verdict': 'text',
    'wape': 'double', 'bias_ratio': 'double', 'mae': 'double', 'rmse': 'double', 'mase': 'double',
} %}
{%- set of_ltv = ['revenue_type', 'scheme', 'horizon', 'horizon_days'] %}

with runs as (
    {{ forecast_eval.checked_runs() }}
),

scores as (
    {%- if forecast_eval.has_forecasts() %}
    select 'forecast' as dataset_type, dataset, {{ forecast_eval.ltv_select(columns, columns | reject('in', of_ltv) | list) }}
    from {{ ref('forecast_eval', 'forecast_leaderboard') }}
    {{ 'union all' if forecast_eval.has_ltv_datasets() }}
    {%- endif %}
    {%- if forecast_eval.has_ltv_datasets() %}
    select 'ltv' as dataset_type, dataset, {{ forecast_eval.ltv_select(
        columns, of_ltv + ['model', 'coverage', 'baseline_error', 'error_on_baseline_rows', 'wape', 'bias_ratio'],
        {'role': "'model'", 'metric': "'weighted_error'", 'n': 'n_rows', 'prediction_error': 'weighted_error'}) }}
    from {{ ref('forecast_eval', 'ltv_weighted_errors') }}
    {%- endif %}
),

dated as (
    select runs.run_id, runs.built_at, scores.*
    from scores
    inner join runs on scores.dataset_type = runs.dataset_type and scores.dataset = runs.dataset
)

{{ forecast_eval.rows_to_append('dated', columns) }}
