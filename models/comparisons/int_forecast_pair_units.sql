-- One row per pair, horizon (0 for all together) and averaging unit: both sides' error there.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set totals = ['n_outside_folds', 'n_wins', 'n_losses', 'n_above_beat', 'n_above_missed', 'n_below_beat', 'n_below_missed'] %}

with sums as (
    select
        sums.*,
        case when scopes.i = 0 then 0 else sums.horizon end as scope_horizon
    from {{ ref('forecast_eval', 'int_forecast_pair_sums') }} as sums
    {{ forecast_eval.join_integers('scopes', 0, 1) }}
)

{{ forecast_eval.pair_unit_errors('sums', ['scope_horizon'], totals) }}
