-- One row per series and cutoff from which anything is predicted: those of the folds, those of the user's predictions,
-- and the newest, from which `n_next` coming periods are. Its training window starts at `train_start_index`.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set folds = forecast_eval.optional_ref('int_forecast_series_folds') %}
{%- set no_index = 'cast(null as bigint)' %}

with tested as (
    select
        dataset_key, series_key, cutoff_index, {{ forecast_eval.as_timestamp('null') }} as given_cutoff,
        test_start_index - cutoff_index as first_horizon, test_end_index - cutoff_index as last_horizon,
        {{ no_index }} as last_pending_index, cutoff_index - train_start_index + 1 as window_size
    from {{ folds }} as folds
    {%- if forecast_eval.uses('predictions') %}

    union all

    select
        dataset_key, series_key, cutoff_index, cutoff, first_scored_index - cutoff_index, last_scored_index - cutoff_index,
        last_pending_index, {{ no_index }}
    from {{ forecast_eval.all_predictions('prediction_profile') }} as profile
    where n_scored + n_pending > 0
    {%- endif %}
),

reaches as (
    select series_key, max(last_horizon) as horizon, max(last_pending_index) as last_pending_index, max(window_size) as window_size
    from tested
    group by series_key
),

-- The coming periods run as far ahead as the series has been tested, or as far as a pending prediction.
newest as (
    select
        series.dataset_key,
        series.series_key,
        case
            when settings.has_backtest and not settings.aligns_series and not settings.is_observed and not settings.has_known_at
                then series.dataset_last_index
            else series.last_index
        end as cutoff_index,
        coalesce(reaches.horizon, 1) as horizon,
        reaches.last_pending_index,
        case
            when settings.max_train_size_seconds is not null
                then coalesce(settings.max_train_periods, max(reaches.window_size) over (partition by series.dataset_key))
        end as window_size,
        not settings.is_observed and {{ forecast_eval.period_start('series.dataset_last_index + 1',
            'settings.period') }} >= series.ended_at as has_ended
    from {{ ref('forecast_eval', 'int_forecast_series') }} as series
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on series.dataset_key = settings.dataset_key
    left join reaches on series.series_key = reaches.series_key
    where series.n_actuals > 0
),

origins as (
    select dataset_key, series_key, cutoff_index, given_cutoff, first_horizon, last_horizon, 0 as n_next
    from tested
    where first_horizon is not null

    union all

    -- A stray pending date far ahead does not stretch them beyond ten times that.
    select
        dataset_key, series_key, cutoff_index, null, null, null,
        least(greatest(horizon, coalesce(last_pending_index - cutoff_index, 0)), 10 * horizon)
    from newest
    where not coalesce(has_ended, false)
),

cutoffs as (
    select
        dataset_key,
        series_key,
        cutoff_index,
        min(given_cutoff) as given_cutoff,
        min(first_horizon) as first_horizon,
        max(last_horizon) as last_horizon,
        max(n_next) as n_next
    from origins
    group by dataset_key, series_key, cutoff_index
),
{%- if forecast_eval.uses('known_at') %}

-- Until an overdue actual is out, training starts after it.
withheld as (
    select overdue.series_key, waiting.i as cutoff_index, max(overdue.period_index) + 1 as first_usable_index
    from {{ ref('forecast_eval', 'int_forecast_actuals') }} as overdue
    {{ forecast_eval.join_integers('waiting', 'overdue.period_index + 1', 'overdue.known_from_index - 1') }}
    where overdue.known_from_index > overdue.period_index
    group by overdue.series_key, waiting.i
),
{%- endif %}

dated as (
    select
        cutoffs.*,
        coalesce(cutoffs.given_cutoff, {{ forecast_eval.series_period('cutoffs.cutoff_index', 'series', 'observed') }}) as cutoff,
        greatest(
            coalesce(folds.train_start_index, cutoffs.cutoff_index - newest.window_size + 1, series.first_index),
            {%- if forecast_eval.uses('known_at') %}
            coalesce(withheld.first_usable_index, series.first_index),
            {%- endif %}
            series.first_index
        ) as train_start_index,
        folds.fold,
        folds.test_start_index,
        folds.test_end_index,
        settings.has_backtest,
        -- Baselines need the facts of each step of the season that is predicted.
        case when cutoffs.n_next > 0 then 1 else cutoffs.first_horizon end as first_step_horizon,
        least(
            case when cutoffs.n_next > 0 then greatest(cutoffs.n_next, coalesce(cutoffs.last_horizon, 0))
                else cutoffs.last_horizon - cutoffs.first_horizon + 1 end,
            settings.season_length
        ) as n_steps,
        series.last_index - series.first_index + 1 as n_periods
    from cutoffs
    inner join {{ forecast_eval.without_skipped(
        ref('forecast_eval', 'int_forecast_datasets'), 'forecast', forecast_eval.checks_before_cutoffs()) }}
        as settings on cutoffs.dataset_key = settings.dataset_key
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on cutoffs.series_key = series.series_key
    left join newest on cutoffs.series_key = newest.series_key
    {{ forecast_eval.join_observed('observed', 'cutoffs.series_key', 'cutoffs.cutoff_index') }}
    left join {{ folds }} as folds on cutoffs.series_key = folds.series_key and cutoffs.cutoff_index = folds.cutoff_index
    {%- if forecast_eval.uses('known_at') %}
    left join withheld on cutoffs.series_key = withheld.series_key and cutoffs.cutoff_index = withheld.cutoff_index
    {%- endif %}
),

-- Without a backtest, each distinct cutoff of a scored prediction is a fold.
cutoff_folds as (
    select dataset_key, cutoff, cast(row_number() over (partition by dataset_key order by cutoff) as integer) as fold
    from dated
    where not has_backtest and last_horizon is not null
    group by dataset_key, cutoff
),

-- Python takes a dataset in batches of series. A row of facts needs about eight times the memory of a period of history.
sizes as (
    select dataset_key, {{ forecast_eval.floor_divide('sum(size)', 5000000) }} + 1 as n_batches
    from (select dataset_key, coalesce(max(n_periods), 0) + 8 * sum(n_steps) as size from dated group by dataset_key, series_key) as series
    group by dataset_key
)

select
    dated.dataset_key,
    dated.series_key,
    dated.cutoff_index,
    dated.cutoff,
    dated.train_start_index,
    coalesce(dated.fold, cutoff_folds.fold) as fold,
    dated.test_start_index,
    dated.test_end_index,
    dated.cutoff_index + dated.last_horizon as last_tested_index,
    dated.first_step_horizon,
    dated.n_steps,
    dated.n_next,
    sizes.n_batches
from dated
inner join sizes on dated.dataset_key = sizes.dataset_key
left join cutoff_folds on dated.dataset_key = cutoff_folds.dataset_key and dated.cutoff = cutoff_folds.cutoff
