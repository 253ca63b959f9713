-- One row per dataset and horizon, indexed from the shortest.
{{ config(enabled=forecast_eval.has_ltv_datasets()) }}
{{ forecast_eval.ltv_horizons_table() }}
