-- Warns of predictions that go unscored for want of an actual, and of an input, a model or a backtest with nothing
-- scored or pending, which would otherwise just be absent from the leaderboard. forecast_input_audit has examples.
{{ config(enabled=forecast_eval.has_forecasts(), severity='warn') }}

select
    dataset,
    input as subject,
    status as cause,
    n_rows
from {{ ref('forecast_eval', 'forecast_input_audit') }}
where input like 'predictions%' and status in ('no_actual', 'unknown_series')

union all

select
    settings.dataset,
    coalesce(predictions.model, inputs.input) as subject,
    coalesce(min(predictions.status), 'no rows') as cause,
    count(predictions.status) as n_rows
from {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs
inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on inputs.dataset_key = settings.dataset_key
left join {{ ref('forecast_eval', 'int_forecast_predictions') }} as predictions on inputs.input_key = predictions.input_key
where inputs.input like 'predictions%'
group by settings.dataset, coalesce(predictions.model, inputs.input)
-- A blank row names no model.
having
    count(case when predictions.status in ('scored', 'pending') then 1 end) = 0
    and (count(predictions.status) = 0 or count(predictions.period_at) > 0)

union all

select
    dataset,
    'backtest' as subject,
    'no row to score' as cause,
    0 as n_rows
from {{ ref('forecast_eval', 'stg_forecast_settings') }}
where not has_predictions and dataset not in (select dataset from {{ ref('forecast_eval', 'forecast_leaderboard') }})
