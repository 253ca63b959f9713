-- Warns of each expectation of severity warn that was not met, raised an error or had no rows to judge.
{{ config(enabled=forecast_eval.has_expectations(), severity='warn') }}

{{ forecast_eval.failed_expectations('warn') }}
