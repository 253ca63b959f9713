-- One row per fitted model, series, cutoff and cause: where a forecaster or a signal model could not predict.
{{ config(enabled=forecast_eval.uses('forecasters', 'signals')) }}
-- Built after the checks of {{ ref('forecast_eval', 'int_forecast_models') }}

select
    spans.dataset,
    attempts.model,
    spans.series_id,
    cutoffs.cutoff,
    cutoffs.fold,
    attempts.error,
    count(*) as n_periods
from {{ ref('forecast_eval', 'int_forecast_attempts') }} as attempts
inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on attempts.series_key = spans.series_key
inner join {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    on attempts.series_key = cutoffs.series_key and attempts.cutoff_index = cutoffs.cutoff_index
where attempts.error is not null
group by spans.dataset, attempts.model, spans.series_id, cutoffs.cutoff, cutoffs.fold, attempts.error
