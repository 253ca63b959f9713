-- One row per model and series: its error in the dataset's newest monitor_window periods against its error before them,
-- what it costs, and what seems to be wrong.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set has_weight = forecast_eval.uses('weight') %}
{%- set registry = forecast_eval.leaderboard_registry(also=['mae', 'mean_error', 'wape'] + (['weighted_mae'] if has_weight else [])) %}
{%- set models, datasets = ref('forecast_eval', 'int_forecast_models'), ref('forecast_eval', 'int_forecast_datasets') %}
{%- set columns = forecast_eval.scored_columns() if forecast_eval.uses('monitor_window') else ['predicted', 'champion'] %}
{%- set aggregates = dict(
    forecast_eval.sum_aggregates(registry.sums, {'predicted': 'each_column'}),
    n_predicted_nonzero='count(nullif(each_column, 0))', first_period='min(period)', last_period='max(period)') %}

with tested as (
    select series_key, max(last_tested_index) as last_index
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
    group by series_key
),

-- Folds and score_where may stop short of the newest actuals, and a series with dates of its own has its own newest.
window_ends as (
    select
        scored.dataset_key,
        scored.series_key,
        settings.monitor_window,
        case
            when not (settings.is_observed or settings.has_known_at or settings.aligns_series) then case
                when settings.has_backtest or settings.has_score_where then max(tested.last_index) over (partition by scored.dataset_key)
                else max(series.last_index) over (partition by scored.dataset_key)
            end
            when settings.has_backtest or settings.has_score_where then tested.last_index
            else coalesce(series.last_index, tested.last_index)
        end as last_index
    from {{ ref('forecast_eval', 'int_forecast_scored_series') }} as scored
    inner join {{ datasets }} as settings on scored.dataset_key = settings.dataset_key
    left join tested on scored.series_key = tested.series_key
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on scored.series_key = series.series_key
    where settings.given_monitor_window is not null or settings.dataset_key in ({{ forecast_eval.dataset_keys('models') }})
),

windows as (
    select *, last_index - monitor_window as last_earlier_index from window_ends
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
    inner join {{ models }} as models on by_column.column_key = models.model_key
    inner join {{ datasets }} as settings on models.dataset_key = settings.dataset_key
    where models.role <> 'baseline' or settings.given_monitor_window is not null
),

halves as (
    select
        merged.*,
        models.model_key,
        spans.first_period,
        spans.last_period,
        spans.n_periods,
        {{ forecast_eval.chosen_metric(registry.metrics) }} as error,
        {{ forecast_eval.ratio('sum_abs_error', 'sum(sum_abs_actual) over (partition by models.model_key, merged.is_recent)') }}
            as share_of_wape
    from (
        {{ forecast_eval.merge_sums('by_period', ['column_key', 'series_key', 'is_recent'],
            registry.sums, totals=['n_predicted_nonzero']) }}
    ) as merged
    inner join (
        select
            column_key, series_key, is_recent, min(first_period) as first_period, max(last_period) as last_period,
            count(distinct recent_index) as n_periods
        from by_period
        group by column_key, series_key, is_recent
    ) as spans on merged.column_key = spans.column_key and merged.series_key = spans.series_key and merged.is_recent = spans.is_recent
    inner join {{ models }} as models on merged.column_key = models.model_key
),

recent_actuals as (
    select
        actuals.dataset_key, actuals.series_key, actuals.period_index, actuals.period, cast(null as bigint) as horizon,
        abs({{ forecast_eval.scored_actual() }}){{ ' * coalesce(actuals.weight, weighed.mean_weight, 1)' if has_weight }} as recent_volume
    from {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
    inner join windows on actuals.series_key = windows.series_key
    {%- if has_weight %}
    inner join {{ ref('forecast_eval', 'int_forecast_series') }} as weighed on actuals.series_key = weighed.series_key
    {%- endif %}
    where actuals.period_index > windows.last_earlier_index and actuals.period_index <= windows.last_index
),

volumes as (
    select dataset_key, series_key, sum(recent_volume) as volume
    from ({{ forecast_eval.with_scope('recent_actuals', unknown='true') }}) as scoped
    where is_in_scope
    group by dataset_key, series_key
    having sum(recent_volume) > 0
),
{%- if forecast_eval.has_dataset('models') %}

recent_errors as (
    select errors.*
    from ({{ forecast_eval.model_errors() }}) as errors
    inner join windows on errors.series_key = windows.series_key
    where errors.period_index > windows.last_earlier_index and errors.period_index > (select min(last_earlier_index) from windows)
),

baseline_sums as (
    select by_column.*, column_key as reference_key, 0 as unit
    from ({{ forecast_eval.aggregate_by_column('recent_errors', forecast_eval.baselines_in_use(),
        ['series_key'], forecast_eval.pair_sums()) }}) as by_column
    where column_key in (select model_key from {{ models }} where role = 'baseline')
),

-- One baseline is the reference for all of a model's series, as the best of each series' own is partly the luckiest.
pooled_comparisons as (
    select
        pooled.model_key, pooled.reference_key, pooled.n, pooled.prediction_error, pooled.reference_error, models.perfect,
        max(pooled.n) over (partition by pooled.model_key) as n_own
    from ({{ forecast_eval.pair_unit_errors('baseline_sums', []) }}) as pooled
    inner join {{ models }} as models on pooled.model_key = models.model_key
),

baseline_skills as (
    select
        by_series.model_key,
        by_series.series_key,
        abs(by_series.prediction_error - toughest.perfect) > 1.1 * abs(by_series.reference_error - toughest.perfect) + 1e-12 as is_behind
    from ({{ forecast_eval.pair_unit_errors('baseline_sums', ['series_key']) }}) as by_series
    inner join ({{ forecast_eval.toughest_references('pooled_comparisons', ['model_key']) }}) as toughest
        on by_series.model_key = toughest.model_key and by_series.reference_key = toughest.reference_key
),
{%- endif %}

-- A series that sells, and that no supplied model has ever predicted, is listed for each of them.
monitored as (
    select model_key, series_key from halves
    {%- if forecast_eval.uses('predictions') %}
    union distinct
    select models.model_key, volumes.series_key
    from volumes
    inner join {{ models }} as models
        on volumes.dataset_key = models.dataset_key and models.origin = 'predictions' and models.role = 'model'
    left join (select distinct series_key from {{ forecast_eval.all_predictions('prediction_profile') }} as profile
        where n_given > 0) as predicted
        on volumes.series_key = predicted.series_key
    where predicted.series_key is null
    {%- else %}
    group by model_key, series_key
    {%- endif %}
),

measured as (
    {%- set missed = 'case when settings.has_weight then recent.sum_weighted_abs_error else recent.sum_abs_error end' if has_weight
        else 'recent.sum_abs_error' %}
    select
        monitored.model_key,
        monitored.series_key,
        recent.first_period as window_start,
        recent.last_period as window_end,
        coalesce(recent.n, 0) as n_recent,
        coalesce(earlier.n, 0) as n_earlier,
        recent.n_periods,
        recent.error as recent_error,
        earlier.error as earlier_error,
        {{ forecast_eval.ratio('abs(recent.error - models.perfect)', 'abs(earlier.error - models.perfect)') }} as error_ratio,
        -- The sum of errors over their mean size. A period counts once, however many cutoffs predicted it.
        recent.n_periods * {{ forecast_eval.ratio('recent.sum_error', 'recent.sum_abs_error') }} as tracking_signal,
        coalesce(recent.n_periods * {{ forecast_eval.ratio(missed, 'recent.n') }}, volumes.volume, 0) as missed,
        case
            when
                count(recent.share_of_wape) over (partition by monitored.model_key) > 0
                and count(earlier.share_of_wape) over (partition by monitored.model_key) > 0
                then coalesce(recent.share_of_wape, 0) - coalesce(earlier.share_of_wape, 0)
        end as contribution,
        recent.sum_abs_actual = 0 and recent.sum_abs_error > 0 and volumes.volume is null as is_dead,
        volumes.volume > 0 and coalesce(recent.n_predicted_nonzero, 0) = 0 as is_unforecast,
        {{ 'baseline_skills.is_behind' if forecast_eval.has_dataset('models') else 'false' }} as is_behind
    from monitored
    inner join {{ models }} as models on monitored.model_key = models.model_key
    inner join {{ datasets }} as settings on models.dataset_key = settings.dataset_key
    left join halves as recent on monitored.model_key = recent.model_key and monitored.series_key = recent.series_key and recent.is_recent
    left join halves as earlier
        on monitored.model_key = earlier.model_key and monitored.series_key = earlier.series_key and not earlier.is_recent
    left join volumes on monitored.series_key = volumes.series_key
    {%- if forecast_eval.has_dataset('models') %}
    left join baseline_skills on monitored.model_key = baseline_skills.model_key and monitored.series_key = baseline_skills.series_key
    {%- endif %}
)

select
    models.dataset,
    models.model,
    models.role,
    series.series_id,
    {{ forecast_eval.dataset_series_id('models.dataset', 'series.series_id') }} as dataset_series_id,
    models.metric,
    window_start,
    window_end,
    n_recent,
    n_earlier,
    recent_error,
    earlier_error,
    error_ratio,
    tracking_signal,
    missed,
    -- Chance alone gives a tracking signal of about 1.25 times the root of its periods.
    case
        when is_dead then 'forecast but dead'
        when is_unforecast then 'selling but not forecast'
        when n_periods >= 4 and abs(tracking_signal) >= least(2.5 * sqrt(n_periods), 0.85 * n_periods) then 'biased'
        when error_ratio >= 1.5 then 'worsened'
        when is_behind then 'loses to the baseline'
    end as finding,
    row_number() over (partition by measured.model_key order by floor(ln(missed + 1e-9) * 1e9) desc, series.series_id asc) as priority,
    contribution
from measured
inner join {{ models }} as models on measured.model_key = models.model_key
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on measured.series_key = series.series_key
{%- if not (forecast_eval.has_dataset('models') or forecast_eval.uses('monitor_window')) %}
where 1 = 0
{%- endif %}
