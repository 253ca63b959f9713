-- One row per model and series: its error in the dataset's newest monitor_window periods against its error before them.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set registry = forecast_eval.leaderboard_registry(also=['mae', 'mean_error']) %}
{%- set columns = forecast_eval.scored_columns() if forecast_eval.uses('monitor_window') else ['predicted', 'champion'] %}
{%- set aggregates = dict(
    forecast_eval.sum_aggregates(registry.sums, {'predicted': 'each_column'}), first_period='min(period)', last_period='max(period)') %}

with tested as (
    select series_key, dataset_key, max(last_tested_index) as last_index
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
    group by series_key, dataset_key
),

-- Folds and score_where may stop short of the newest actuals, and a series with dates of its own has its own newest.
windows as (
    select
        tested.series_key,
        series.last_nonzero_index,
        series.last_index,
        case
            when not (settings.is_observed or settings.has_known_at or settings.aligns_series) then case
                when settings.has_backtest or settings.has_score_where then max(tested.last_index) over (partition by tested.dataset_key)
                else max(series.last_index) over (partition by tested.dataset_key)
            end
            when settings.has_backtest or settings.has_score_where then tested.last_index
            else coalesce(series.last_index, tested.last_index)
        end - settings.monitor_window as last_earlier_index
    from tested
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on tested.dataset_key = settings.dataset_key
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on tested.series_key = series.series_key
    where settings.given_monitor_window is not null or settings.dataset_key in ({{ forecast_eval.dataset_keys('models') }})
),

marked as (
    select
        errors.*,
        case when errors.period_index > windows.last_earlier_index then errors.period_index end as recent_index
    from {{ ref('forecast_eval', 'int_forecast_errors') }} as errors
    inner join windows on errors.series_key = windows.series_key
),

by_period as (
    select by_column.*, recent_index is not null as is_recent
    from ({{ forecast_eval.aggregate_by_column('marked', columns, ['series_key', 'recent_index'], aggregates) }}) as by_column
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on by_column.column_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on models.dataset_key = settings.dataset_key
    where models.role <> 'baseline' or settings.given_monitor_window is not null
),

sums as (
    select merged.*, merged.column_key as model_key, spans.first_period, spans.last_period, spans.n_periods
    from ({{ forecast_eval.merge_sums('by_period', ['column_key', 'series_key', 'is_recent'], registry.sums) }}) as merged
    inner join (
        select
            column_key, series_key, is_recent, min(first_period) as first_period, max(last_period) as last_period,
            count(distinct recent_index) as n_periods
        from by_period
        group by column_key, series_key, is_recent
    ) as spans on merged.column_key = spans.column_key and merged.series_key = spans.series_key and merged.is_recent = spans.is_recent
),

halves as (
    select
        sums.*,
        {{ forecast_eval.chosen_metric(registry.metrics) }} as error
    from sums
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on sums.model_key = models.model_key
)

select
    models.dataset,
    models.model,
    models.role,
    series.series_id,
    models.metric,
    recent.first_period as window_start,
    recent.last_period as window_end,
    coalesce(recent.n, 0) as n_recent,
    coalesce(earlier.n, 0) as n_earlier,
    recent.error as recent_error,
    earlier.error as earlier_error,
    {{ forecast_eval.ratio('abs(recent.error - models.perfect)', 'abs(earlier.error - models.perfect)') }} as error_ratio,
    -- The sum of errors over their mean size. A period counts once, however many cutoffs predicted it.
    recent.n_periods * {{ forecast_eval.ratio('recent.sum_error', 'recent.sum_abs_error') }} as tracking_signal
from (select distinct model_key, series_key from halves) as monitored
left join halves as recent on monitored.model_key = recent.model_key and monitored.series_key = recent.series_key and recent.is_recent
left join halves as earlier
    on monitored.model_key = earlier.model_key and monitored.series_key = earlier.series_key and not earlier.is_recent
inner join windows on monitored.series_key = windows.series_key
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on monitored.model_key = models.model_key
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on monitored.series_key = series.series_key
-- A model that has fallen silent keeps its row, unless the series has too.
where recent.n is not null or windows.last_nonzero_index > windows.last_earlier_index
