-- Both sides' sums on the rows they share. One row per pair, series, horizon and averaging unit, and against a baseline
-- also per set of baselines on those rows.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set keys = ['model_key', 'series_key', 'horizon', 'unit'] %}
{%- set against_baseline = forecast_eval.pair_aggregates('each_baseline') %}

with
{%- for name in ['pair_rows', 'contestants'] %}
{{ name }} as (
    select * from (
        select
            scored.*,
            scored.period_index - scored.cutoff_index as horizon,
            {{ forecast_eval.averaging_unit('settings.averaging', 'scored') }} as unit
        from {{ ref('forecast_eval', 'int_forecast_' ~ name) }} as scored
        inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on scored.dataset_key = settings.dataset_key
    ) as placed
    where unit is not null
),
{% endfor %}
baseline_pairs as (
    {{ forecast_eval.aggregate_by_baseline('contestants', keys, against_baseline) }}
)

select
    reference_key,
    {{ keys | join(', ') }},
    {{ forecast_eval.select_list(forecast_eval.pair_aggregates('reference_predicted', 'is_benchmark')) }}
from pair_rows
group by reference_key, {{ keys | join(', ') }}

union all

select baseline_key, {{ (keys + against_baseline | list) | join(', ') }}
from baseline_pairs
