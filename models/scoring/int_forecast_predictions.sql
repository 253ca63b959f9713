-- One row per predicted value, supplied or fitted, with its status and its actual; and one, with no model, per target.
-- The baselines and the champion are scored on the rows that are `is_target`.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set models, targets = ref('forecast_eval', 'int_forecast_models'), ref('forecast_eval', 'int_forecast_targets') %}
{%- set place = ['dataset_key', 'series_key', 'cutoff_index', 'period_index', 'cutoff',
    'period', 'actual'] + forecast_eval.actual_extras() | list %}
{%- set no_key, no_time, no_number = 'cast(null as bigint)', forecast_eval.as_timestamp('null'), forecast_eval.as_double('null') %}
{%- set target_status = "case when targets.actual is null then 'pending' else 'scored' end" %}

with
{%- if forecast_eval.uses('predictions') %}
{%- set placed, contested = forecast_eval.all_predictions('placed_predictions'),
    forecast_eval.contested_cutoffs(forecast_eval.all_predictions('prediction_profile')) %}
{%- set given = place + ['input_key', 'model', 'fold', 'made_at', 'quantile_level', 'counts_in_audit'] %}
supplied as (
    select
        placed.{{ given | join(', placed.') }},
        placed.status, placed.value as predicted, placed.quantile_level is null as is_point, false as is_crossed
    from {{ placed }} as placed
    left join ({{ contested }}) as contested
        on placed.model = contested.model and placed.series_key = contested.series_key and placed.cutoff_index = contested.cutoff_index
    where contested.series_key is null or not ({{ forecast_eval.is_placed() }})

    union all

    select {{ given | join(', ') }}, final_status, predicted, is_point, is_crossed
    from ({{ forecast_eval.contest_predictions(placed, contested) }}) as contests
),

cutoff_folds as (
    select distinct dataset_key, cutoff, fold
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
    where dataset_key in ({{ forecast_eval.dataset_keys('other_predictions') }}) and fold is not null
),
{% endif %}
predictions as (
    select
        targets.{{ place | join(', targets.') }}, targets.fold, {{ no_key }} as input_key, {{ no_key }} as model_key,
        {{ no_time }} as made_at, {{ no_number }} as quantile_level, {{ no_number }} as predicted, {{ target_status }} as status,
        true as is_point, true as is_target, false as is_crossed, false as counts_in_audit
    from {{ targets }} as targets
    {%- if forecast_eval.uses('forecasters', 'signals') %}

    union all

    select
        targets.{{ place | join(', targets.') }}, targets.fold, {{ no_key }}, models.model_key,
        {{ no_time }}, attempts.quantile_level, attempts.predicted, {{ target_status }},
        attempts.quantile_level is null, false, false, false
    from {{ forecast_eval.attempts() }} as attempts
    inner join {{ models }} as models on attempts.dataset_key = models.dataset_key and attempts.model = models.model
    inner join {{ targets }} as targets
        on
            attempts.series_key = targets.series_key and attempts.cutoff_index = targets.cutoff_index
            and attempts.period_index = targets.period_index
    where attempts.predicted is not null
    {%- endif %}
    {%- if forecast_eval.uses('predictions') %}

    union all

    select
        supplied.{{ place | join(', supplied.') }}, coalesce(supplied.fold, cutoff_folds.fold), supplied.input_key, models.model_key,
        supplied.made_at, supplied.quantile_level, supplied.predicted, supplied.status,
        supplied.is_point and supplied.predicted is not null,
        alone.dataset_key is not null and supplied.status = 'scored' and supplied.predicted is not null,
        supplied.is_crossed, supplied.counts_in_audit
    from supplied
    left join {{ models }} as models on supplied.dataset_key = models.dataset_key and supplied.model = models.model
    left join cutoff_folds on supplied.dataset_key = cutoff_folds.dataset_key and supplied.cutoff = cutoff_folds.cutoff
    left join ({{ forecast_eval.one_model_datasets() }}) as alone on supplied.dataset_key = alone.dataset_key
    {%- endif %}
)

select
    predictions.{{ place | join(', predictions.') }},
    {{ forecast_eval.season_step('period_index - cutoff_index', 'settings.season_length') }} as season_step,
    fold,
    {{ forecast_eval.averaging_unit('settings.averaging', 'predictions', series=no_key) }} as shared_unit,
    {%- if forecast_eval.uses('predictions') %}
    input_key,
    counts_in_audit,
    {%- endif %}
    {%- if forecast_eval.uses_quantiles() %}
    quantile_level,
    is_crossed,
    {%- endif %}
    {%- if forecast_eval.uses('counts') %}
    settings.is_count,
    {%- endif %}
    {%- if forecast_eval.uses('tolerance') %}
    {{ forecast_eval.allowed_error('actual') }} as allowed_error,
    {%- endif %}
    model_key,
    made_at,
    predicted,
    status,
    is_point,
    is_target
from predictions
inner join {{ forecast_eval.kept_datasets() }} as settings on predictions.dataset_key = settings.dataset_key
