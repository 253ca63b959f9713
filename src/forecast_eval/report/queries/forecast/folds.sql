-- The drawn models' error in the newest folds, with the periods that each fold tests.
with {{ forecast.errors_along('forecast_scores_by_fold', 'fold', 'desc', limits.folds) }},

dates as (
    select dataset, fold, min(test_start) as test_start, max(test_end) as test_end
    from {{ ref('forecast_folds') }}
    group by dataset, fold
)

select along.*, dates.test_start, dates.test_end
from along
left join dates on along.dataset = dates.dataset and along.fold = dates.fold
