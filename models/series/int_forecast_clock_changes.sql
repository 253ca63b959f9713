-- One row per dataset and period that a clock change skips or repeats.
{{ config(enabled=forecast_eval.uses('timezone')) }}

{{ forecast_eval.clock_changes(ref('forecast_eval', 'int_forecast_profile')) }}
