-- One row per metric. A share, which people read in percent, starts at 0 and is relative to the actuals or has a small bound.
select
    metric,
    description,
    perfect,
    case when min_value = 0 and (denominator like '%actual' or max_value <= 2) then 1 else 0 end as is_share
from {{ ref('forecast_metrics') }}
