-- One row per pair, horizon (0 for all together) and cutoff: the weighted loss differences of its rows, summed.
-- `position` orders the cutoffs, and `reach` is how far along that order their forecasts look.
{{ config(enabled=forecast_eval.has_forecasts() and forecast_eval.runs_python()) }}

{%- set registry = forecast_eval.leaderboard_registry() %}
{%- set differences = {} %}
{%- for name, metric in registry.metrics.items() %}
    {%- set term = registry.sums[metric.of] if metric.is_loss else {'row': forecast_eval.as_double('null')} %}
    {%- do differences.update({name: '(' ~ forecast_eval.row_term(term) ~ ') - ('
        ~ forecast_eval.row_term(term, {'predicted': 'reference_predicted'}) ~ ')'}) %}
{%- endfor %}
{%- set month = 2629800 %}

-- Where series have cutoffs of their own, the folds stand in for them, provided that every row is in one.
with pairs as (
    select
        scores.model_key,
        scores.reference_key,
        settings.has_backtest and (settings.aligns_series or settings.is_observed) and scores.n_outside_folds = 0 as counts_folds,
        case when not settings.snaps then settings.period_seconds + settings.period_months * {{ month }} end as period_length,
        settings.gap_seconds + settings.test_size_seconds + (settings.gap_months + settings.test_size_months) * {{ month }} as fold_length,
        settings.step_seconds + settings.step_months * {{ month }} as step_length
    from {{ ref('int_forecast_pair_scores') }} as scores
    inner join {{ ref('int_forecast_models') }} as models on scores.model_key = models.model_key
    inner join {{ ref('int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
    where scores.horizon = 0 and settings.is_testable
),

-- All that a row needs is gathered here, so that the many rows make one look-up each.
weights as (
    select
        pairs.*,
        at_horizon.unit,
        at_horizon.scope_horizon as horizon,
        {{ forecast_eval.floor_divide('coalesce(at_horizon.scope_horizon * pairs.period_length, pairs.fold_length) - 1',
            'pairs.step_length') }} + 1 as folds_spanned,
        at_horizon.weight as horizon_weight,
        overall.weight as overall_weight
    from {{ ref('int_forecast_pair_units') }} as at_horizon
    inner join {{ ref('int_forecast_pair_units') }} as overall
        on at_horizon.model_key = overall.model_key and at_horizon.reference_key = overall.reference_key and at_horizon.unit = overall.unit
    inner join pairs on at_horizon.model_key = pairs.model_key and at_horizon.reference_key = pairs.reference_key
    where at_horizon.scope_horizon > 0 and overall.scope_horizon = 0
),

differences as (
    select
        shared.model_key,
        shared.reference_key,
        shared.period_index - shared.cutoff_index as horizon,
        {{ forecast_eval.averaging_unit('settings.averaging', 'shared') }} as unit,
        shared.fold,
        shared.cutoff,
        shared.period,
        {{ forecast_eval.by_metric(differences) }} as difference
    from {{ ref('int_forecast_pair_rows') }} as shared
    inner join {{ ref('int_forecast_datasets') }} as settings on shared.dataset_key = settings.dataset_key
),

placed as (
    select
        differences.model_key,
        differences.reference_key,
        differences.horizon,
        case when weights.counts_folds then differences.fold else {{ forecast_eval.to_seconds('differences.cutoff') }} end as position,
        case when weights.counts_folds then differences.fold + weights.folds_spanned
            else {{ forecast_eval.to_seconds('differences.period') }} end as reach,
        differences.difference * weights.overall_weight as overall_difference,
        differences.difference * weights.horizon_weight as horizon_difference
    from differences
    inner join weights
        on
            differences.model_key = weights.model_key and differences.reference_key = weights.reference_key
            and differences.unit = weights.unit and differences.horizon = weights.horizon
),

weighted as (
    select
        model_key,
        reference_key,
        horizon,
        position,
        max(reach) as reach,
        sum(overall_difference) as overall_difference,
        sum(horizon_difference) as horizon_difference
    from placed
    group by model_key, reference_key, horizon, position
)

select model_key, reference_key, horizon, position, reach, horizon_difference as difference
from weighted
where horizon_difference is not null

union all

select model_key, reference_key, 0, position, max(reach), sum(overall_difference)
from weighted
where overall_difference is not null
group by model_key, reference_key, position
