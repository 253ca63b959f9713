-- One row per pair, series, horizon and averaging unit: both sides' sums on the rows they share.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set sums = forecast_eval.leaderboard_registry().sums %}

with pairs as (
    select
        pairs.*,
        pairs.period_index - pairs.cutoff_index as horizon,
        {{ forecast_eval.averaging_unit('settings.averaging', 'pairs') }} as unit
    from {{ ref('int_forecast_pair_rows') }} as pairs
    inner join {{ ref('int_forecast_datasets') }} as settings on pairs.dataset_key = settings.dataset_key
)

select
    model_key,
    reference_key,
    series_key,
    horizon,
    unit,
    count(case when fold is null then 1 end) as n_outside_folds,
    count(case when abs(predicted - actual) < abs(reference_predicted - actual) then 1 end) as n_wins,
    count(case when abs(predicted - actual) > abs(reference_predicted - actual) then 1 end) as n_losses,
    {%- for side, model_sign in {'above': '>', 'below': '<'}.items() %}
    {%- for outcome, actual_sign in {'beat': '>', 'missed': '<'}.items() %}
    count(case when is_benchmark and predicted {{ model_sign }} reference_predicted and actual {{ actual_sign }} reference_predicted
        then 1 end)
        as n_{{ side }}_{{ outcome }},
    {%- endfor %}
    {%- endfor %}
    {{ forecast_eval.aggregate_sums(sums) }},
    {{ forecast_eval.aggregate_sums(sums, {'predicted': 'reference_predicted'}, 'reference_') }}
from pairs
where unit is not null
group by model_key, reference_key, series_key, horizon, unit
