-- How many series each dataset has, and how many of them sat out every fold.
select
    dataset,
    count(*) as n_series,
    count(case when n_folds = 0 then 1 end) as n_without_folds
from {{ ref('forecast_series') }}
group by dataset
