-- One row per fitted model, series, cutoff and cause: where a forecaster or a signal model could not predict.
{{ config(enabled=forecast_eval.uses('forecasters', 'signals')) }}

select
    settings.dataset,
    attempts.model,
    series.series_id,
    min({{ forecast_eval.dataset_series_id('settings.dataset', 'series.series_id') }}) as dataset_series_id,
    cutoffs.cutoff,
    cutoffs.fold,
    attempts.error,
    count(*) as n_periods
from {{ forecast_eval.attempts() }} as attempts
inner join {{ ref('forecast_eval', 'int_forecast_scored_series') }} as series on attempts.series_key = series.series_key
inner join {{ forecast_eval.kept_datasets() }} as settings on attempts.dataset_key = settings.dataset_key
inner join {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    on attempts.series_key = cutoffs.series_key and attempts.cutoff_index = cutoffs.cutoff_index
where attempts.error is not null
group by settings.dataset, attempts.model, series.series_id, cutoffs.cutoff, cutoffs.fold, attempts.error
