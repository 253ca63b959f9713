-- One row per model, reference and horizon (NULL for all together), seen from the side of each that is not a baseline.
{{ config(enabled=forecast_eval.has_dataset('models')) }}

{%- set counts = forecast_eval.surprise_counts() | list %}

with scores as (
    select
        model_key,
        reference_key,
        horizon_scope,
        scope_horizon as horizon,
        {%- for total in ['n', 'net_wins'] + counts %}
        cast(sum({{ total }}) as bigint) as {{ total }},
        {%- endfor %}
        {{ forecast_eval.over_units('prediction_error') }} as prediction_error,
        {{ forecast_eval.over_units('reference_error') }} as reference_error,
        max(perfect) as perfect,
        sum(case when averaging = 'median' then {{ forecast_eval.ratio(
            'abs(reference_error - perfect) - abs(prediction_error - perfect)',
            'abs(reference_error - perfect) + abs(prediction_error - perfect)') }}
        end) as relative_gain
    from {{ ref('forecast_eval', 'int_forecast_pair_units') }}
    group by model_key, reference_key, horizon_scope, scope_horizon
),

tested as (
    select
        scores.*,
        of_error.statistic,
        -- Under a median the series' relative gains are tested, which is no evidence where they point the other way.
        case
            when of_error.p_value is not null
                and scores.relative_gain
                * {{ forecast_eval.outcome('scores.prediction_error', 'scores.reference_error', 'scores.perfect') }} < 0 then 1
            else of_error.p_value
        end as p_value,
        of_error.is_in_window,
        of_surprise.statistic as surprise_statistic,
        of_surprise.p_value as surprise_p_value,
        of_surprise.is_in_window as is_surprise_in_window
    from scores
    {%- for measure in ['error', 'surprise'] %}
    left join {{ ref('forecast_eval', 'int_forecast_significance') }} as of_{{ measure }}
        on
            scores.model_key = of_{{ measure }}.model_key and scores.reference_key = of_{{ measure }}.reference_key
            and scores.horizon_scope = of_{{ measure }}.horizon_scope and of_{{ measure }}.measure = '{{ measure }}'
    {%- endfor %}
),

-- The surprise is measured from the reference, so it has no mirror image.
both_sides as (
    select
        model_key, reference_key, horizon, n, prediction_error, reference_error, net_wins, statistic, p_value, is_in_window,
        {{ counts | join(', ') }}, surprise_statistic, surprise_p_value, is_surprise_in_window
    from tested

    union all

    select
        reference_key, model_key, horizon, n, reference_error, prediction_error, -net_wins, statistic, p_value, is_in_window,
        0, 0, 0, 0, null, null, null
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
        {{ counts | join(' + ') }} as n_surprises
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
    outcome,
    {{ forecast_eval.skill('prediction_error', 'reference_error', 'perfect') }} as skill,
    0.5 + {{ forecast_eval.ratio('net_wins', '2 * n') }} as win_rate,
    abs(statistic) * -outcome as test_statistic,
    -- Errors that are equal but for rounding leave nothing to test.
    case when outcome = 0 and p_value is not null then 1 else p_value end as p_value,
    case when is_testable then {{ forecast_eval.verdict('p_value', 'outcome', 'is_in_window') }} else 'not_tested' end as verdict,
    case when is_in_window then 'series (this window only)' when not is_in_window then 'cutoffs' end as test_basis,
    case when n_surprises > 0 then n_surprises end as n_surprises,
    {{ forecast_eval.ratio('n_above_beat + n_below_missed', 'n_surprises') }} as surprise_hit_rate,
    {{ forecast_eval.ratio('greatest(n_above_beat + n_below_beat, n_above_missed + n_below_missed)', 'n_surprises') }}
        as surprise_base_rate,
    {{ forecast_eval.ratio('n_above_beat', 'n_above_beat + n_above_missed') }} as beat_rate_when_above,
    {{ forecast_eval.ratio('n_below_beat', 'n_below_beat + n_below_missed') }} as beat_rate_when_below,
    surprise_p_value,
    case
        when n_surprises > 0 then {{ forecast_eval.verdict('surprise_p_value', 'surprise_statistic', 'is_surprise_in_window') }}
    end as surprise_verdict
from measured
