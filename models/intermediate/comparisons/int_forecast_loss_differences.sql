-- One row per pair, horizon (0 for all together) and cutoff: the weighted loss differences of its rows, summed.
-- `position` orders the cutoffs, and `reach` is how far along that order their forecasts look.
{{ config(enabled=forecast_eval.has_forecasts() and forecast_eval.runs_python()) }}

{%- set registry = forecast_eval.leaderboard_registry() %}
{%- set differences = {} %}
{%- for name, metric in registry.metrics.items() %}
    {%- set term = registry.sums[metric.of] if metric.is_loss else {'row': forecast_eval.as_double('null')} %}
    {%- do differences.update({name: '(' ~ forecast_eval.row_term(term) ~ ') - (' ~ forecast_eval.row_term(term, {'predicted': 'reference_predicted'}) ~ ')'}) %}
{%- endfor %}
{%- set month = 2629800 %}

-- Where series have cutoffs of their own, the folds stand in for them, provided that every row is in one.
with pairs as (
    select
        scores.model_key,
        scores.reference_key,
        settings.metric,
        settings.averaging,
        settings.has_backtest and (settings.aligns_series or settings.is_observed) and scores.n_outside_folds = 0 as counts_folds,
        case when not settings.snaps then settings.period_seconds + settings.period_months * {{ month }} end as period_length,
        settings.gap_seconds + settings.test_size_seconds + (settings.gap_months + settings.test_size_months) * {{ month }} as fold_length,
        settings.step_seconds + settings.step_months * {{ month }} as step_length
    from {{ ref('int_forecast_pair_scores') }} as scores
    inner join {{ ref('int_forecast_models') }} as models on scores.model_key = models.model_key
    inner join {{ ref('int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
    where scores.horizon = 0 and settings.is_testable
),

differences as (
    select
        shared.model_key,
        shared.reference_key,
        shared.period_index - shared.cutoff_index as horizon,
        {{ forecast_eval.averaging_unit('pairs.averaging', 'shared') }} as unit,
        case when pairs.counts_folds then shared.fold else {{ forecast_eval.to_seconds('shared.cutoff') }} end as position,
        case
            when pairs.counts_folds then shared.fold + {{ forecast_eval.floor_divide(
                'coalesce((shared.period_index - shared.cutoff_index) * pairs.period_length, pairs.fold_length) - 1', 'pairs.step_length') }} + 1
            else {{ forecast_eval.to_seconds('shared.period') }}
        end as reach,
        {{ forecast_eval.by_metric(differences) }} as difference
    from {{ ref('int_forecast_pair_rows') }} as shared
    inner join pairs on shared.model_key = pairs.model_key and shared.reference_key = pairs.reference_key
),

weighted as (
    select
        differences.model_key,
        differences.reference_key,
        differences.horizon,
        differences.position,
        max(differences.reach) as reach,
        sum(differences.difference * overall.weight) as overall_difference,
        sum(differences.difference * at_horizon.weight) as horizon_difference
    from differences
    inner join {{ ref('int_forecast_pair_units') }} as overall
        on
            differences.model_key = overall.model_key and differences.reference_key = overall.reference_key
            and differences.unit = overall.unit and overall.scope_horizon = 0
    inner join {{ ref('int_forecast_pair_units') }} as at_horizon
        on
            differences.model_key = at_horizon.model_key and differences.reference_key = at_horizon.reference_key
            and differences.unit = at_horizon.unit and differences.horizon = at_horizon.scope_horizon
    group by differences.model_key, differences.reference_key, differences.horizon, differences.position
)

select model_key, reference_key, horizon, position, reach, horizon_difference as difference
from weighted
where horizon_difference is not null

union all

select model_key, reference_key, 0, position, max(reach), sum(overall_difference)
from weighted
where overall_difference is not null
group by model_key, reference_key, position
