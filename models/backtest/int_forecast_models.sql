-- One row per dataset and model, baselines and the champion included, with how the dataset judges it.
-- Every check on the input has passed once this is built, and all that forecast_errors reads is built after it.
{{ config(enabled=forecast_eval.has_forecasts(), post_hook="{{ forecast_eval.stop_on_unknown_candidates(this) }}") }}
-- Built after {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
{{ forecast_eval.stop_on_forecast_problems(forecast_eval.fitting_problems() if forecast_eval.uses('forecasters', 'signals')) }}

{%- set bits, datasets = forecast_eval.column_bits(), ref('forecast_eval', 'int_forecast_datasets') %}

with given as (
    {{ forecast_eval.literal_rows({'dataset_key': 'bigint', 'model': 'text', 'role': 'text',
        'origin': 'text', 'has_fixed_horizon': 'boolean'}, []) }}
    {%- if forecast_eval.uses('predictions') %}

    union all

    select profile.dataset_key, profile.model, inputs.role, 'predictions', min(case when inputs.has_fixed_horizon then 1 else 0 end) = 1
    from {{ forecast_eval.all_predictions('prediction_profile') }} as profile
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on profile.input_key = inputs.input_key
    where profile.n_given > 0
    group by profile.dataset_key, profile.model, inputs.role
    {%- endif %}
    {%- if forecast_eval.uses('forecasters', 'signals') %}

    union all

    select distinct dataset_key, model, 'model', 'fitted', false
    from {{ forecast_eval.attempts() }} as attempts
    where predicted is not null
    {%- endif %}
),

models as (
    select *, {{ bits.predicted }} as column_bit from given

    union all

    -- The user may have a model called champion already.
    select
        settings.dataset_key, case when namesakes.model is null then 'champion' else 'champion (chosen per series)' end,
        'model', 'champion', false, {{ bits.champion }}
    from {{ datasets }} as settings
    left join given as namesakes on settings.dataset_key = namesakes.dataset_key and namesakes.model = 'champion'
    where settings.scores_champion
    {%- for name in forecast_eval.baselines_in_use() %}

    union all

    select dataset_key, '{{ name }}', 'baseline', 'baseline', false, {{ bits[name] }}
    from {{ datasets }} where baselines like '%,{{ name }},%'
    {%- endfor %}
)

select
    {{ forecast_eval.name_key('models.dataset_key', 'models.model') }} as model_key,
    models.dataset_key,
    settings.dataset,
    settings.run_id,
    {{ forecast_eval.bytewise('models.model') }} as model,
    models.role,
    models.origin,
    models.has_fixed_horizon,
    models.column_bit,
    settings.metric,
    settings.perfect,
    settings.averaging
from models
inner join {{ forecast_eval.without_skipped(forecast_eval.kept_datasets('int_forecast_cutoffs'), 'forecast', ['fitting']) }}
    as settings on models.dataset_key = settings.dataset_key
