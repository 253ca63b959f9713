-- One row per signal: how the regression on it alone fares against the baseline, and against the same fit with no signal.
{{ config(enabled=forecast_eval.uses('signals')) }}

with regressions as (
    select
        settings.dataset,
        settings.metric,
        settings.baselines <> ',,' as has_baselines,
        signal_models.*
    from {{ ref('forecast_eval', 'stg_forecast_signal_models') }} as signal_models
    inner join {{ forecast_eval.kept_datasets() }} as settings on signal_models.dataset_key = settings.dataset_key
)

select
    alone.dataset,
    alone.signal_name as {{ forecast_eval.output_name('signal') }},
    alone.fit,
    alone.model,
    alone.metric,
    coalesce(leaderboard.n, 0) as n,
    coalesce(leaderboard.coverage, 0) as coverage,
    leaderboard.prediction_error,
    leaderboard.baseline_model,
    leaderboard.baseline_error,
    leaderboard.error_on_baseline_rows,
    leaderboard.skill,
    leaderboard.p_value,
    -- An intercept can beat every baseline by itself, and a signal must not take the credit for that.
    case
        when leaderboard.model is null then 'too_little_data'
        when alone.has_baselines and leaderboard.verdict not like 'better%' then leaderboard.verdict
        when alone.has_baselines and comparisons.verdict like 'worse%' then 'no_clear_difference'
        else coalesce(comparisons.verdict, 'too_little_data')
    end as verdict,
    comparisons.reference_error as no_signal_error,
    comparisons.skill as skill_over_no_signal,
    comparisons.p_value as p_value_over_no_signal
from regressions as alone
inner join regressions as controls
    on alone.dataset_key = controls.dataset_key and alone.fit = controls.fit and controls.n_signals = 0
left join {{ ref('forecast_eval', 'forecast_leaderboard') }} as leaderboard
    on alone.dataset = leaderboard.dataset and alone.model = leaderboard.model
left join {{ ref('forecast_eval', 'forecast_comparisons') }} as comparisons
    on alone.dataset = comparisons.dataset and alone.model = comparisons.model and controls.model = comparisons.reference_model
where alone.is_judged and alone.signal_name is not null
