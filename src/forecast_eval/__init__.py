"""The Python half of the forecast_eval dbt package."""
