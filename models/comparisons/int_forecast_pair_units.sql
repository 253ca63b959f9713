-- One row per pair, scope and averaging unit: both sides' error there. A scope is `all` horizons, or one of them as text.
{{ config(enabled=forecast_eval.has_dataset('models')) }}

with sums as (
    {{ forecast_eval.in_scopes(ref('forecast_eval', 'int_forecast_pair_sums')) }}
)

{{ forecast_eval.pair_unit_errors('sums', ['horizon_scope', 'scope_horizon'], ['net_wins'] + forecast_eval.surprise_counts() | list) }}
