-- Both sides' sums on the rows they share, per pair, series, horizon and averaging unit.
{{ config(enabled=forecast_eval.has_dataset('models')) }}

{%- set aggregates = dict(forecast_eval.pair_sums(), net_wins='sum(sign(abs(each_column - actual) - abs(predicted - actual)))') %}

with pair_rows as (
    {{ forecast_eval.in_units(ref('forecast_eval', 'int_forecast_pair_rows')) }}
),

model_errors as (
    {{ forecast_eval.in_units('(' ~ forecast_eval.model_errors() ~ ')') }}
)

{{ forecast_eval.aggregate_pairs('pair_rows', 'model_errors', ['series_key', 'horizon', 'unit'], aggregates) }}
