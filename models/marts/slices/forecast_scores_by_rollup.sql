-- One row per model and roll-up: values are summed first and the sums are scored, pooled.
{{ config(enabled=forecast_eval.uses('rollups')) }}

{%- set registry = forecast_eval.score_registry() %}
{%- set judged = forecast_eval.leaderboard_registry(also=['wape']) %}
{%- set nothing = forecast_eval.as_double('null') %}
{%- set lacking = {'last_known': nothing, 'scale_abs': nothing, 'scale_squared': nothing, 'weight': nothing} %}
{%- set needs_rows = [] %}
{%- for name, metric in judged.metrics.items() if metric.needs in ('history', 'weight') %}{% do needs_rows.append(name) %}{% endfor %}

-- A sum has no history or weight of its own, so wape stands in for a metric that needs them.
with models as (
    select
        model_key,
        dataset_key,
        dataset,
        model,
        role,
        case when metric in ('{{ needs_rows | join("', '") }}') then 'wape' else metric end as metric,
        case when metric in ('{{ needs_rows | join("', '") }}') then 0 else perfect end as perfect
    from {{ ref('forecast_eval', 'int_forecast_models') }}
),

own as (
    select
        model_key,
        rollup_name,
        {{ forecast_eval.ratio('sum(n_rows)', 'sum(n_rows_due)') }} as coverage,
        {{ forecast_eval.aggregate_sums(registry.sums, lacking) }}
    from {{ ref('forecast_eval', 'int_forecast_rollup_values') }}
    where reference_key is null
    group by model_key, rollup_name
),

shared as (
    select
        model_key,
        reference_key,
        rollup_name,
        {{ forecast_eval.aggregate_sums(judged.sums, lacking) }},
        {{ forecast_eval.aggregate_sums(judged.sums, dict(lacking, predicted='reference_predicted'), 'reference_') }}
    from {{ ref('forecast_eval', 'int_forecast_rollup_values') }}
    where reference_key is not null
    group by model_key, reference_key, rollup_name
),

comparisons as (
    select
        shared.model_key,
        shared.reference_key,
        shared.rollup_name,
        shared.n,
        own.n as n_own,
        models.perfect,
        {{ forecast_eval.chosen_metric(judged.metrics, 'shared.') }} as prediction_error,
        {{ forecast_eval.chosen_metric(judged.metrics, 'shared.reference_') }} as reference_error
    from shared
    inner join own on shared.model_key = own.model_key and shared.rollup_name = own.rollup_name
    inner join models on shared.model_key = models.model_key
),

toughest as (
    {{ forecast_eval.toughest_references('comparisons', ['model_key', 'rollup_name']) }}
),

scores as (
    select
        model_key,
        rollup_name,
        coverage,
        {{ forecast_eval.score_columns(registry) }}
    from own
)

select
    models.dataset,
    models.model,
    models.role,
    scores.rollup_name,
    scores.coverage,
    models.metric,
    baseline.reference_model as baseline_model,
    baseline.reference_error as baseline_error,
    baseline.prediction_error as error_on_baseline_rows,
    {{ forecast_eval.skill('baseline.prediction_error', 'baseline.reference_error', 'models.perfect') }} as skill,
    benchmark.reference_model as benchmark_model,
    benchmark.reference_error as benchmark_error,
    benchmark.prediction_error as error_on_benchmark_rows,
    scores.{{ (registry.metrics | list + registry.sums | list) | join(',\n    scores.') }}
from scores
inner join models on scores.model_key = models.model_key
left join toughest as baseline
    on scores.model_key = baseline.model_key and scores.rollup_name = baseline.rollup_name and baseline.reference_role = 'baseline'
left join toughest as benchmark
    on scores.model_key = benchmark.model_key and scores.rollup_name = benchmark.rollup_name and benchmark.reference_role = 'benchmark'
