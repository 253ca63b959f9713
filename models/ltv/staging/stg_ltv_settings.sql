-- One row per dataset and horizon. Dates are days from 1970-01-01. Every other LTV model is downstream of this one.
-- It is a table, unlike the steps beside it, as it names the run.
{{ config(enabled=forecast_eval.has_ltv_datasets(), materialized='table', meta={'settings': forecast_eval.settings_fingerprint('ltv')}) }}
{{ forecast_eval.ltv_depend_on_inputs() }}
{{ forecast_eval.ltv_settings_table() }}
