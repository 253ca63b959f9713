-- One row per dataset, name and role among the supplied and fitted models.
{{ config(enabled=forecast_eval.has_forecasts()) }}

select
    predictions.dataset_key,
    predictions.model,
    inputs.role,
    'predictions' as origin,
    min(case when inputs.has_fixed_horizon then 1 else 0 end) = 1 as has_fixed_horizon,
    count(case when predictions.status = 'scored' then 1 end) as n_supplied
from {{ ref('forecast_eval', 'int_forecast_predictions') }} as predictions
inner join {{ ref('forecast_eval', 'stg_forecast_inputs') }} as inputs on predictions.input_key = inputs.input_key
where predictions.status <> 'missing_value'
group by predictions.dataset_key, predictions.model, inputs.role

union all

select distinct
    dataset_key,
    model,
    'model' as role,
    'fitted' as origin,
    false as has_fixed_horizon,
    0 as n_supplied
from {{ ref('forecast_eval', 'int_forecast_fitted') }}
