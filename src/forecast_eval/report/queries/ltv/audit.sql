-- What became of every input row, with the revenue types added up.
select dataset, input, model, horizon, horizon_days, status, sum(n_rows) as n_rows, min(complete_through) as complete_through
from {{ ref('ltv_input_audit') }}
group by dataset, input, model, horizon, horizon_days, status
order by input, model nulls first, status, horizon_days
