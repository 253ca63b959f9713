-- One row per model and series: its error in its last monitor_window periods against its error before them.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set registry = forecast_eval.leaderboard_registry(also=['mae', 'mean_error']) %}
{%- set errors = ref('forecast_eval', 'int_forecast_errors' if forecast_eval.uses('monitor_window') else 'int_forecast_contestants') %}

with windows as (
    select
        errors.model_key,
        errors.series_key,
        max(errors.period_index) - settings.monitor_window as last_earlier_index
    from {{ errors }} as errors
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on errors.model_key = models.model_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on errors.dataset_key = settings.dataset_key
    where models.role <> 'baseline' or settings.monitors_baselines
    group by errors.model_key, errors.series_key, settings.monitor_window
),

marked as (
    select
        errors.*,
        errors.period_index > windows.last_earlier_index as is_recent
    from {{ errors }} as errors
    inner join windows on errors.model_key = windows.model_key and errors.series_key = windows.series_key
),

sums as (
    select
        model_key,
        series_key,
        is_recent,
        min(period) as first_period,
        max(period) as last_period,
        count(distinct case when is_recent then period_index end) as n_periods,
        {{ forecast_eval.aggregate_sums(registry.sums) }}
    from marked
    group by model_key, series_key, is_recent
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
    labels.series_id,
    models.metric,
    recent.first_period as window_start,
    recent.last_period as window_end,
    recent.n as n_recent,
    coalesce(earlier.n, 0) as n_earlier,
    recent.error as recent_error,
    earlier.error as earlier_error,
    {{ forecast_eval.ratio('abs(recent.error - models.perfect)', 'abs(earlier.error - models.perfect)') }} as error_ratio,
    -- The sum of errors over their mean size. A period counts once, however many cutoffs predicted it.
    recent.n_periods * {{ forecast_eval.ratio('recent.sum_error', 'recent.sum_abs_error') }} as tracking_signal
from halves as recent
left join halves as earlier on recent.model_key = earlier.model_key and recent.series_key = earlier.series_key and not earlier.is_recent
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on recent.model_key = models.model_key
inner join {{ ref('forecast_eval', 'int_forecast_labels') }} as labels on recent.series_key = labels.series_key
where recent.is_recent
