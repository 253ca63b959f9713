-- One row per model: its error, its rank, and how it fares against the toughest baseline and the benchmark.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set metrics = forecast_eval.score_registry().metrics %}
{%- set chosen = {} %}
{%- for name in forecast_eval.leaderboard_registry().metrics %}{% do chosen.update({name: 'scores.' ~ name}) %}{% endfor %}

with scored as (
    select
        models.*,
        coalesce(scores.n, 0) as n,
        ranks.n as n_predicted,
        ranks.loss_share,
        ranks.n_ahead,
        ranks.n_ahead_by_verdicts,
        ranks.own_loss_share,
        {{ forecast_eval.by_metric(chosen) }} as prediction_error,
        scores.{{ metrics | join(', scores.') }}
    from {{ ref('forecast_eval', 'int_forecast_models') }} as models
    inner join {{ ref('forecast_eval', 'int_forecast_ranks') }} as ranks on models.model_key = ranks.model_key
    left join {{ ref('forecast_eval', 'forecast_scores') }} as scores
        on models.dataset = scores.dataset and models.model = scores.model and models.averaging = scores.averaging
),

series as (
    select
        models.model_key,
        count(*) as n_series,
        count(*) - count({{ forecast_eval.by_metric(chosen) }}) as n_series_undefined
    from {{ ref('forecast_eval', 'forecast_scores_by_series') }} as scores
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models
        on scores.dataset = models.dataset and scores.model = models.model
    group by models.model_key
),

due as (
    select
        dataset_key,
        count(*) as n_rows
    from (
        {{ forecast_eval.due_rows() }}
    ) as due_rows
    group by dataset_key
),

comparisons as (
    select
        comparisons.model_key,
        comparisons.reference_key,
        comparisons.n,
        scored.n as n_own,
        scored.perfect,
        comparisons.prediction_error,
        comparisons.reference_error,
        comparisons.skill,
        comparisons.p_value,
        comparisons.verdict,
        comparisons.test_basis
    from {{ forecast_eval.optional_ref('int_forecast_comparisons') }} as comparisons
    inner join scored on comparisons.model_key = scored.model_key
    where comparisons.horizon is null
),

toughest as (
    {{ forecast_eval.toughest_references('comparisons', ['model_key']) }}
)

select
    scored.dataset,
    scored.model,
    scored.role,
    case
        when scored.prediction_error is not null then rank() over (
            partition by scored.dataset
            order by
                case when scored.prediction_error is null then 2 else scored.loss_share end asc, scored.n_ahead asc,
                scored.n_ahead_by_verdicts asc, scored.own_loss_share asc, scored.n_predicted desc
        )
    end as rank,
    scored.metric,
    scored.averaging,
    scored.n,
    {{ forecast_eval.ratio('scored.n_predicted', 'due.n_rows') }} as coverage,
    series.n_series,
    series.n_series_undefined,
    scored.prediction_error,
    baseline.reference_model as baseline_model,
    baseline.reference_error as baseline_error,
    baseline.prediction_error as error_on_baseline_rows,
    baseline.skill,
    baseline.p_value,
    -- The toughest of several references is partly the luckiest, so losing to it takes stronger evidence.
    case
        when baseline.verdict like 'worse%' and baseline.p_value * baseline.n_references >= 0.05 then 'no_clear_difference'
        else coalesce(baseline.verdict, 'not_tested')
    end as verdict,
    baseline.test_basis,
    benchmark.reference_model as benchmark_model,
    benchmark.reference_error as benchmark_error,
    benchmark.prediction_error as error_on_benchmark_rows,
    benchmark.skill as benchmark_skill,
    benchmark.p_value as benchmark_p_value,
    case
        when benchmark.verdict like 'worse%' and benchmark.p_value * benchmark.n_references >= 0.05 then 'no_clear_difference'
        else benchmark.verdict
    end as benchmark_verdict,
    scored.{{ metrics | join(',\n    scored.') }}
from scored
inner join series on scored.model_key = series.model_key
inner join due on scored.dataset_key = due.dataset_key
left join toughest as baseline on scored.model_key = baseline.model_key and baseline.reference_role = 'baseline'
left join toughest as benchmark on scored.model_key = benchmark.model_key and benchmark.reference_role = 'benchmark'
