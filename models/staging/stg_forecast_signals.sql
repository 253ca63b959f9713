-- One row per row of the user's signals, in our names and types. Nothing is checked or dropped yet.
{{ config(enabled=forecast_eval.uses('signals'), materialized=forecast_eval.input_view()) }}

{{ forecast_eval.stage_signals() }}
