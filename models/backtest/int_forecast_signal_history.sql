-- One row per series and period with an actual, in datasets with signals or forecasters: the actual, the signals and when
-- each was known. A forecaster of a whole dataset also needs the gaps and the coming periods, which have no value.
{{ config(enabled=forecast_eval.uses('signals', 'forecasters')) }}

{%- set actuals, series = ref('forecast_eval', 'int_forecast_actuals'), ref('forecast_eval', 'int_forecast_series') %}
{%- set whole = forecast_eval.whole_dataset_keys() %}

with periods as (
    select
        actuals.dataset_key,
        actuals.series_key,
        actuals.period_index,
        actuals.period,
        series.series_id,
        actuals.value,
        {{ forecast_eval.to_seconds(forecast_eval.actual_known_at('actuals.period_index', 'actuals', 'series')) }} as known_second
    from {{ actuals }} as actuals
    inner join {{ series }} as series on actuals.series_key = series.series_key
    where actuals.dataset_key in ({{ forecast_eval.dataset_keys('signals') }}, {{ forecast_eval.dataset_keys('forecasters') }})
    {%- if whole %}

    union all

    select
        series.dataset_key, series.series_key, indexes.i, {{ forecast_eval.series_period('indexes.i', 'series', 'observed') }},
        series.series_id, null, null
    from {{ series }} as series
    inner join (
        select series_key, max(greatest(cutoff_index + n_next, coalesce(last_tested_index, cutoff_index))) as last_index
        from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}
        where dataset_key in ({{ whole }})
        group by series_key
    ) as reaches on series.series_key = reaches.series_key
    {{ forecast_eval.join_integers('indexes', 'series.first_index', 'greatest(reaches.last_index, series.last_index)') }}
    {{ forecast_eval.join_observed('observed', 'series.series_key', 'indexes.i') }}
    left join {{ actuals }} as actuals on series.series_key = actuals.series_key and indexes.i = actuals.period_index
    where actuals.series_key is null
    {%- endif %}
)

select
    periods.dataset_key,
    periods.series_key,
    periods.period_index,
    {%- if whole %}
    periods.period,
    periods.series_id,
    {%- endif %}
    {%- if forecast_eval.uses('signals') %}
    {%- for name in forecast_eval.signal_columns() %}
    signals.{{ name }},
    {%- endfor %}
    {{ forecast_eval.to_seconds('signals.known_at') }} as signals_known_second,
    {%- endif %}
    periods.value,
    periods.known_second
from periods
{%- if forecast_eval.uses('signals') %}
left join ({{ forecast_eval.signal_values() }}) as signals
    on periods.series_key = signals.series_key and periods.period_index = signals.period_index
{%- endif %}
