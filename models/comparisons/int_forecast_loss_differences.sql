-- One row per pair, horizon (0 for all together) and cutoff: the weighted loss differences of its rows, summed.
-- `position` orders the cutoffs, and `reach` is how far along that order their forecasts look.
{{ config(enabled=forecast_eval.has_forecasts() and forecast_eval.runs_python()) }}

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
    from {{ ref('forecast_eval', 'int_forecast_pair_scores') }} as scores
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on scores.model_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
    where scores.horizon = 0
),

placed as (
    select
        differences.*,
        case when pairs.counts_folds then differences.fold else {{ forecast_eval.to_seconds('differences.cutoff') }} end as position,
        case
            when pairs.counts_folds then differences.fold + 1 + {{ forecast_eval.floor_divide(
                'coalesce(differences.horizon * pairs.period_length, pairs.fold_length) - 1', 'pairs.step_length') }}
            else {{ forecast_eval.to_seconds('differences.last_period') }}
        end as reach
    from {{ ref('forecast_eval', 'int_forecast_cutoff_differences') }} as differences
    inner join pairs on differences.model_key = pairs.model_key and differences.reference_key = pairs.reference_key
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
