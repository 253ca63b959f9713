-- Fails on each gate of severity error that did not pass.
{{ config(enabled=forecast_eval.any_dataset_sets('gates'), severity='error') }}

{{ forecast_eval.failed_gates('error') }}
