-- One row per pair and horizon (0 for all together): the count, mean and variance of its series' weighted loss differences.
{{ config(enabled=forecast_eval.has_forecasts() and forecast_eval.runs_python()) }}

{%- set differences = {} %}
{%- for name, metric in forecast_eval.leaderboard_registry().metrics.items() %}
    {%- do differences.update({name: 'sums.' ~ metric.of ~ ' - sums.reference_' ~ metric.of}) %}
{%- endfor %}

with sums as (
    select
        sums.model_key,
        sums.reference_key,
        sums.series_key,
        sums.unit,
        case when scopes.i = 0 then 0 else sums.horizon end as horizon,
        {{ forecast_eval.by_metric(differences, 'models.metric') }} as difference
    from {{ ref('forecast_eval', 'int_forecast_pair_sums') }} as sums
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on sums.model_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key and settings.is_testable
    {{ forecast_eval.join_integers('scopes', 0, 1) }}
),

per_series as (
    select
        sums.model_key,
        sums.reference_key,
        sums.horizon,
        sum(sums.difference * units.weight) as difference
    from sums
    inner join {{ ref('forecast_eval', 'int_forecast_pair_units') }} as units
        on
            sums.model_key = units.model_key and sums.reference_key = units.reference_key
            and sums.unit = units.unit and sums.horizon = units.scope_horizon
    group by sums.model_key, sums.reference_key, sums.horizon, sums.series_key
)

select
    model_key,
    reference_key,
    horizon,
    count(difference) as n_series,
    avg(difference) as mean_difference,
    var_samp(difference) as variance
from per_series
group by model_key, reference_key, horizon
