-- Warns of each gate of severity warn that did not pass.
{{ config(enabled=forecast_eval.any_dataset_sets('gates'), severity='warn') }}

{{ forecast_eval.failed_gates('warn') }}
