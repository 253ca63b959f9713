-- One row per pair and horizon (0 for all together): both sides' error, averaged as the dataset asks.
{{ config(enabled=forecast_eval.has_forecasts()) }}

select
    model_key,
    reference_key,
    scope_horizon as horizon,
    {%- for total in ['n', 'n_outside_folds', 'n_wins', 'n_losses', 'n_above_beat', 'n_above_missed', 'n_below_beat', 'n_below_missed'] %}
    cast(sum({{ total }}) as bigint) as {{ total }},
    {%- endfor %}
    avg(prediction_error) as prediction_error,
    avg(reference_error) as reference_error
from {{ ref('forecast_eval', 'int_forecast_pair_units') }}
group by model_key, reference_key, scope_horizon
