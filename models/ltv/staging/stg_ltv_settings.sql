-- One row per dataset. Dates are days from 1970-01-01.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{{ forecast_eval.ltv_settings_table() }}
