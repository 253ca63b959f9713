-- One row per metric.
select metric, description, perfect from {{ ref('forecast_metrics') }}
