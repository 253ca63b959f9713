-- Every quantile level of the models that predict quantiles.
select dataset, model, quantile_level, observed_share, n
from {{ ref('forecast_calibration') }}
order by model, quantile_level
