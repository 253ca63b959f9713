-- The audit accounts for every input row, and every scored prediction is in the scores once.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set datasets = forecast_eval.kept_datasets() %}
{%- set tables = forecast_eval.tables_to_test(['forecast_input_audit', 'forecast_scores']) %}

-- What came in counts up, and what is accounted for counts down.
with ledger as (
    {{ forecast_eval.literal_rows({'dataset': 'text', 'input': 'text', 'n_rows': 'bigint'}, []) }}
    {%- if 'forecast_input_audit' in tables %}

    union all

    select settings.dataset, 'actuals', actuals.n_rows
    from (select dataset_key, count(*) as n_rows from {{ ref('forecast_eval', 'stg_forecast_actuals') }} group by dataset_key) as actuals
    inner join {{ datasets }} as settings on actuals.dataset_key = settings.dataset_key
    {%- for kind, infix in [('other_predictions', ''), ('backtested_predictions', 'backtested_')] if forecast_eval.has_dataset(kind) %}

    union all

    select settings.dataset, inputs.input, predictions.n_rows
    from (
        select input_key, count(*) as n_rows from {{ ref('forecast_eval', 'stg_forecast_' ~ infix ~ 'predictions') }}
        where counts_in_audit
        group by input_key
    ) as predictions
    inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on predictions.input_key = inputs.input_key
    inner join {{ datasets }} as settings on inputs.dataset_key = settings.dataset_key
    {%- endfor %}

    union all

    select dataset, input, -n_rows
    from {{ ref('forecast_eval', 'forecast_input_audit') }}
    where input <> 'signals' and status <> 'filled'
    {%- endif %}
    {%- if 'forecast_scores' in tables %}

    union all

    select models.dataset, 'scores of ' || models.model, points.n_rows
    from (
        select model_key, count(*) as n_rows from {{ ref('forecast_eval', 'int_forecast_predictions') }}
        where status = 'scored' and is_point
        group by model_key
    ) as points
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on points.model_key = models.model_key

    union all

    select scores.dataset, 'scores of ' || scores.model, -scores.n
    from {{ ref('forecast_eval', 'forecast_scores') }} as scores
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models
        on scores.dataset = models.dataset and scores.model = models.model
    where scores.averaging = 'pooled' and models.origin in ('predictions', 'fitted')
    {%- endif %}
)

select
    dataset,
    input,
    sum(n_rows) as n_rows_unaccounted
from ledger
group by dataset, input
having coalesce(sum(n_rows), 1) <> 0
