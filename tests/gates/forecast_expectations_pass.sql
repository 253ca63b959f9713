-- Fails on each expectation of severity error that was not met, raised an error or had no rows to judge.
{{ config(enabled=forecast_eval.has_expectations(), severity='error') }}

{{ forecast_eval.failed_expectations('error') }}
