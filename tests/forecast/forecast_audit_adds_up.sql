-- The audit accounts for every input row, and every scored prediction is in the scores once.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with predictions as (
    select input_key from {{ ref('forecast_eval', 'stg_forecast_predictions') }} where counts_in_audit
    {%- if forecast_eval.has_backtested_predictions() %}
    union all
    select input_key from {{ ref('forecast_eval', 'stg_forecast_backtested_predictions') }} where counts_in_audit
    {%- endif %}
),

-- What came in counts up, and what is accounted for counts down.
ledger as (
    select settings.dataset, 'actuals' as input, actuals.n_rows
    from (select dataset_key, count(*) as n_rows from {{ ref('forecast_eval', 'stg_forecast_actuals') }} group by dataset_key) as actuals
    inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on actuals.dataset_key = settings.dataset_key

    union all

    select settings.dataset, inputs.input, count(*)
    from predictions
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on predictions.input_key = inputs.input_key
    inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on inputs.dataset_key = settings.dataset_key
    group by settings.dataset, inputs.input

    union all

    select dataset, input, -n_rows
    from {{ ref('forecast_eval', 'forecast_input_audit') }}
    where input <> 'signals'

    union all

    select settings.dataset, 'scores of ' || points.model, count(*)
    from {{ ref('forecast_eval', 'int_forecast_predictions') }} as points
    inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on points.dataset_key = settings.dataset_key
    where points.status = 'scored' and points.is_point and points.is_distinct
    group by settings.dataset, points.model

    union all

    select scores.dataset, 'scores of ' || scores.model, -scores.n
    from {{ ref('forecast_eval', 'forecast_scores') }} as scores
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on scores.dataset = models.dataset and scores.model = models.model
    where scores.averaging = 'pooled' and models.origin = 'predictions'
)

select
    dataset,
    input,
    sum(n_rows) as n_rows_unaccounted
from ledger
group by dataset, input
having coalesce(sum(n_rows), 1) <> 0
