-- One row per series, cutoff and period, with the two baselines that are look-ups. Used where Python models do not run.
{{ config(enabled=forecast_eval.has_forecasts() and not forecast_eval.runs_python()) }}
-- Built after the checks of {{ ref('forecast_eval', 'int_forecast_models') }}

-- The point of the season at or before the cutoff that each row would repeat.
with targets as (
    select
        targets.*,
        settings.baselines,
        settings.season_length,
        targets.period_index - settings.season_length
        * ({{ forecast_eval.floor_divide('targets.period_index - targets.cutoff_index - 1', 'settings.season_length') }}
            + 1) as seasonal_index
    from {{ ref('forecast_eval', 'int_forecast_targets') }} as targets
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on targets.dataset_key = settings.dataset_key
),

-- An actual stands for its point of the season until the next one there, which carries it across gaps.
standing as (
    select
        actuals.series_key,
        actuals.period_index,
        actuals.value,
        settings.season_length,
        coalesce(
            lead(actuals.period_index) over (
                partition by actuals.series_key, {{ forecast_eval.point_of_season('actuals.period_index', 'settings.season_length') }}
                order by actuals.period_index
            ) - 1,
            reaches.last_cutoff_index
        ) as until_index
    from {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on actuals.dataset_key = settings.dataset_key
    inner join (
        select series_key, max(cutoff_index) as last_cutoff_index from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} group by series_key
    ) as reaches on actuals.series_key = reaches.series_key
),

carried as (
    select
        standing.series_key,
        standing.period_index + seasons.i * standing.season_length as seasonal_index,
        standing.period_index as source_index,
        standing.value
    from standing
    {{ forecast_eval.join_integers('seasons', 0,
        forecast_eval.floor_divide('standing.until_index - standing.period_index', 'standing.season_length')) }}
),

predicted as (
    select
        targets.*,
        case when targets.baselines like '%,naive,%' and histories.last_known_index >= targets.train_start_index
            then histories.last_known end as naive,
        case when targets.baselines like '%,seasonal_naive,%' and carried.source_index >= targets.train_start_index
            then carried.value end as seasonal_naive
    from targets
    inner join {{ ref('forecast_eval', 'int_forecast_histories') }} as histories
        on targets.series_key = histories.series_key and targets.cutoff_index = histories.cutoff_index
    left join carried on targets.series_key = carried.series_key and targets.seasonal_index = carried.seasonal_index
)

select
    dataset_key, series_key, cutoff_index, period_index, fold, period,
    {{ (['actual'] + forecast_eval.optional_exam_columns()) | join(', ') }},
    case when naive is null then 0 else {{ forecast_eval.baseline_bit('naive') }} end
    + case when seasonal_naive is null then 0 else {{ forecast_eval.baseline_bit('seasonal_naive') }} end as baseline_set,
    naive,
    seasonal_naive
from predicted
