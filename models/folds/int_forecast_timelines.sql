-- One row per series of a backtest: where its actuals start and end on the clock that folds are cut on, in seconds.
-- Series with the same anchor_key share their folds.
{{ config(enabled=forecast_eval.has_forecasts(), materialized='ephemeral') }}

select
    spans.dataset_key,
    spans.series_key,
    spans.first_index,
    spans.last_index,
    case when settings.aligns_series then spans.series_key else 0 end as anchor_key,
    coalesce(firsts.fold_clock,
        {{ forecast_eval.to_seconds(forecast_eval.period_start('spans.first_index', 'settings.period')) }}) as starts,
    coalesce(lasts.fold_clock + 1,
        {{ forecast_eval.to_seconds(forecast_eval.period_start('spans.last_index + 1', 'settings.period')) }}) as ends
from {{ ref('forecast_eval', 'int_forecast_spans') }} as spans
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on spans.dataset_key = settings.dataset_key
left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as firsts
    on spans.series_key = firsts.series_key and spans.first_index = firsts.period_index
left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as lasts
    on spans.series_key = lasts.series_key and spans.last_index = lasts.period_index
where settings.has_backtest and spans.n_actuals > 0
