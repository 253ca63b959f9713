-- One row per dataset and scheme: the dimensions it cuts by, and the revenue types it skips. A family is the schemes
-- by campaign or its tier, the others by country, or the rest: those two dimensions usually have the most values.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{{ forecast_eval.ltv_after_settings() }}
{{ forecast_eval.ltv_schemes_table() }}
