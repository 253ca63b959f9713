name: dbt_forecast_spark
macro-paths: [macros]
