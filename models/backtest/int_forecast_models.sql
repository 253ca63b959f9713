-- One row per dataset and model, baselines and the champion included, with how the dataset judges it.
-- Every check on the input has passed once this is built.
{{ config(enabled=forecast_eval.has_forecasts()) }}
{{ forecast_eval.stop_on_problems(forecast_eval.model_problems()) }}

with models as (
    select
        cast(row_number() over (order by dataset_key, {{ forecast_eval.bytewise('model') }}) as integer) as model_key,
        dataset_key,
        {{ forecast_eval.bytewise('model') }} as model,
        role,
        origin,
        has_fixed_horizon,
        cast(null as integer) as baseline_bit
    from {{ ref('forecast_eval', 'int_forecast_supplied_models') }}

    union all

    -- The user may have a model called champion already.
    select
        {{ forecast_eval.champion_key('settings.dataset_key') }},
        settings.dataset_key,
        case when namesakes.model is null then 'champion' else 'champion (chosen per series)' end,
        'model',
        'champion',
        false,
        null
    from {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings
    left join {{ ref('forecast_eval', 'int_forecast_supplied_models') }} as namesakes
        on settings.dataset_key = namesakes.dataset_key and namesakes.model = 'champion'
    where settings.scores_champion
    {%- for name in forecast_eval.baselines_in_use() %}

    union all

    select
        {{ forecast_eval.baseline_key('dataset_key', name) }},
        dataset_key,
        '{{ name }}',
        'baseline',
        'baseline',
        false,
        {{ forecast_eval.baseline_bit(name) }}
    from {{ ref('forecast_eval', 'int_forecast_datasets') }}
    where baselines like '%,{{ name }},%'
    {%- endfor %}
)

select
    models.*,
    settings.dataset,
    settings.metric,
    settings.perfect,
    settings.averaging
from models
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
