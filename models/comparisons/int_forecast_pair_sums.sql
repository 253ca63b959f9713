-- Both sides' sums on the rows they share, per pair, series, horizon and averaging unit.
{{ config(enabled=forecast_eval.has_dataset('models')) }}

{%- set sums = forecast_eval.leaderboard_registry().sums %}
{%- set aggregates = {'net_wins': 'sum(sign(abs(each_column - actual) - abs(predicted - actual)))'} %}
{%- do aggregates.update(forecast_eval.sum_aggregates(sums)) %}
{%- do aggregates.update(forecast_eval.sum_aggregates(sums, {'predicted': 'each_column'}, 'reference_')) %}

with pair_rows as (
    {{ forecast_eval.in_units(ref('forecast_eval', 'int_forecast_pair_rows')) }}
),

model_errors as (
    {{ forecast_eval.in_units('(' ~ forecast_eval.model_errors() ~ ')') }}
)

{{ forecast_eval.aggregate_pairs('pair_rows', 'model_errors', ['series_key', 'horizon', 'unit'], aggregates) }}
