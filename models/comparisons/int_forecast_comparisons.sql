-- One row per model, reference and horizon (0 for all together), seen from the side of each that is not a baseline.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with tested as (
    select
        scores.*,
    {%- if forecast_eval.runs_python() %}
        tests.statistic,
        tests.p_value,
        tests.test_basis
    from {{ ref('forecast_eval', 'int_forecast_pair_scores') }} as scores
    left join {{ ref('forecast_eval', 'int_forecast_significance') }} as tests
        on scores.model_key = tests.model_key and scores.reference_key = tests.reference_key and scores.horizon = tests.horizon
    {%- else %}
        {{ forecast_eval.as_double('null') }} as statistic,
        {{ forecast_eval.as_double('null') }} as p_value,
        {{ forecast_eval.as_text('null') }} as test_basis
    from {{ ref('forecast_eval', 'int_forecast_pair_scores') }} as scores
    {%- endif %}
),

-- The surprise is measured from the reference, so it has no mirror image.
both_sides as (
    select
        model_key, reference_key, horizon, n, prediction_error, reference_error, n_wins - n_losses as net_wins,
        statistic, p_value, test_basis, n_above_beat, n_above_missed, n_below_beat, n_below_missed
    from tested

    union all

    select
        reference_key, model_key, horizon, n, reference_error, prediction_error, n_losses - n_wins,
        statistic, p_value, test_basis, 0, 0, 0, 0
    from tested
    where reference_key in (select model_key from {{ ref('forecast_eval', 'int_forecast_models') }} where role <> 'baseline')
),

measured as (
    select
        both_sides.*,
        models.dataset,
        models.model,
        models.role,
        models.metric,
        models.perfect,
        others.model as reference_model,
        others.role as reference_role,
        settings.is_testable,
        abs(reference_error - models.perfect) - abs(prediction_error - models.perfect) as value_added,
        {{ forecast_eval.outcome('prediction_error', 'reference_error', 'models.perfect') }} as outcome,
        n_above_beat + n_above_missed + n_below_beat + n_below_missed as n_surprises
    from both_sides
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on both_sides.model_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as others on both_sides.reference_key = others.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
)

select
    model_key,
    reference_key,
    dataset,
    model,
    role,
    reference_model,
    reference_role,
    horizon,
    metric,
    n,
    prediction_error,
    reference_error,
    value_added,
    {{ forecast_eval.skill('prediction_error', 'reference_error', 'perfect') }} as skill,
    0.5 + {{ forecast_eval.ratio('net_wins', '2 * n') }} as win_rate,
    abs(statistic) * -outcome as test_statistic,
    p_value,
    case
        when not is_testable then 'not_tested'
        when p_value is null then 'too_little_data'
        when p_value < 0.05 and outcome > 0 then 'better'
        when p_value < 0.05 and outcome < 0 then 'worse'
        else 'no_clear_difference'
    end as verdict,
    test_basis,
    case when reference_role = 'benchmark' and n_surprises > 0 then n_surprises end as n_surprises,
    {{ forecast_eval.ratio('n_above_beat + n_below_missed', 'n_surprises') }} as surprise_hit_rate,
    {{ forecast_eval.ratio('greatest(n_above_beat + n_below_beat, n_above_missed + n_below_missed)',
        'n_surprises') }} as surprise_base_rate,
    {{ forecast_eval.ratio('n_above_beat', 'n_above_beat + n_above_missed') }} as beat_rate_when_above,
    {{ forecast_eval.ratio('n_below_beat', 'n_below_beat + n_below_missed') }} as beat_rate_when_below
from measured
