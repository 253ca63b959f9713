-- One row per series and cutoff from which anything is predicted: those of the folds, those of the user's predictions,
-- and the newest, from which `n_next` coming periods are.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with supplied as (
    select
        series_key,
        cutoff_index,
        count(case when status = 'scored' then 1 end) as n_supplied,
        max(case when status = 'scored' then period_index - cutoff_index end) as scored_horizon,
        max(case when status = 'pending' then period_index end) as last_pending_index
    from {{ ref('forecast_eval', 'int_forecast_predictions') }}
    where status in ('scored', 'pending')
    group by series_key, cutoff_index
),

reaches as (
    select series_key, scored_horizon as horizon, last_pending_index, cast(null as bigint) as window_size from supplied
    union all
    select series_key, test_end_index - cutoff_index, null, cutoff_index - train_start_index + 1 from {{ ref('forecast_eval', 'int_forecast_series_folds') }}
),

-- The coming periods run as far ahead as the series has been tested, or as far as a pending prediction.
series as (
    select
        spans.series_key,
        case
            when settings.has_backtest and not settings.aligns_series and not settings.is_observed and not settings.has_known_at
                then spans.dataset_last_index
            else spans.last_index
        end as newest_cutoff_index,
        coalesce(furthest.horizon, 1) as horizon,
        furthest.last_pending_index,
        case
            when settings.max_train_size_seconds is not null
                then coalesce(settings.max_train_periods, max(furthest.window_size) over (partition by spans.dataset_key))
        end as window_size
    from {{ ref('forecast_eval', 'int_forecast_spans') }} as spans
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on spans.dataset_key = settings.dataset_key
    left join (
        select series_key, max(horizon) as horizon, max(last_pending_index) as last_pending_index, max(window_size) as window_size
        from reaches
        group by series_key
    ) as furthest on spans.series_key = furthest.series_key
    where spans.n_actuals > 0
),

origins as (
    select series_key, cutoff_index, n_supplied, 0 as n_next from supplied where n_supplied > 0
    union all
    select series_key, cutoff_index, 0, 0 from {{ ref('forecast_eval', 'int_forecast_series_folds') }}
    union all
    -- A stray pending date far ahead does not stretch them beyond ten times that.
    select series_key, newest_cutoff_index, 0, least(greatest(horizon, coalesce(last_pending_index - newest_cutoff_index, 0)), 10 * horizon)
    from series
),

cutoffs as (
    select series_key, cutoff_index, max(n_supplied) as n_supplied, max(n_next) as n_next
    from origins
    group by series_key, cutoff_index
),

publications as (
    select
        series_key,
        period_index,
        known_at,
        min(known_at) over (partition by series_key order by period_index rows between current row and unbounded following) as next_known_at
    from {{ ref('forecast_eval', 'int_forecast_actuals') }}
    where dataset_key in ({{ forecast_eval.dataset_keys('known_at') }})
),

-- An actual may come out after that of a later period. Until it does, training starts after it.
withheld as (
    select
        cutoffs.series_key,
        cutoffs.cutoff_index,
        max(overdue.period_index) + 1 as first_usable_index
    from cutoffs
    inner join publications as reached on cutoffs.series_key = reached.series_key and cutoffs.cutoff_index = reached.period_index
    inner join publications as overdue on cutoffs.series_key = overdue.series_key
    where
        overdue.known_at > overdue.next_known_at and cutoffs.n_next = 0
        and overdue.period_index < cutoffs.cutoff_index and overdue.known_at > reached.known_at
    group by cutoffs.series_key, cutoffs.cutoff_index
),

dated as (
    select
        spans.dataset_key,
        cutoffs.*,
        {{ forecast_eval.series_period('cutoffs.cutoff_index', 'spans', 'observed') }} as cutoff,
        coalesce(
            folds.train_start_index, greatest(spans.first_index, coalesce(cutoffs.cutoff_index - series.window_size + 1, spans.first_index))
        ) as train_start_index,
        folds.fold,
        folds.test_start_index,
        folds.test_end_index
    from cutoffs
    inner join series on cutoffs.series_key = series.series_key
    inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on cutoffs.series_key = spans.series_key
    left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as observed
        on cutoffs.series_key = observed.series_key and cutoffs.cutoff_index = observed.period_index
    left join {{ ref('forecast_eval', 'int_forecast_series_folds') }} as folds
        on cutoffs.series_key = folds.series_key and cutoffs.cutoff_index = folds.cutoff_index
)

select
    dated.dataset_key,
    dated.series_key,
    dated.cutoff_index,
    dated.cutoff,
    greatest(dated.train_start_index, coalesce(withheld.first_usable_index, dated.train_start_index)) as train_start_index,
    coalesce(dated.fold, cutoff_folds.fold) as fold,
    dated.test_start_index,
    dated.test_end_index,
    dated.n_supplied,
    dated.n_next
from dated
left join withheld on dated.series_key = withheld.series_key and dated.cutoff_index = withheld.cutoff_index
left join {{ ref('forecast_eval', 'int_forecast_cutoff_folds') }} as cutoff_folds
    on dated.dataset_key = cutoff_folds.dataset_key and dated.cutoff = cutoff_folds.cutoff
