-- One row per series and period with an actual, in datasets with signals: the actual, the signals and when each was known.
{{ config(enabled=forecast_eval.uses('signals')) }}

select
    actuals.dataset_key,
    actuals.series_key,
    actuals.period_index,
    actuals.value,
    {{ forecast_eval.to_seconds(forecast_eval.actual_known_at('actuals.period_index', 'actuals', 'series')) }} as known_second,
    {%- for name in forecast_eval.signal_columns() %}
    signals.{{ name }},
    {%- endfor %}
    {{ forecast_eval.to_seconds('signals.known_at') }} as signals_known_second
from {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
inner join {{ ref('forecast_eval', 'int_forecast_series') }} as series on actuals.series_key = series.series_key
left join ({{ forecast_eval.signal_values() }}) as signals
    on actuals.series_key = signals.series_key and actuals.period_index = signals.period_index
where actuals.dataset_key in ({{ forecast_eval.dataset_keys('signals') }})
