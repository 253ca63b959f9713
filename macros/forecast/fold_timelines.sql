{#- A query with one row per series of a backtest: where its actuals start and end on the clock that folds are cut on, in
    seconds. Series with the same anchor_key share their folds. -#}
{% macro fold_timelines() -%}
{%- set observed = forecast_eval.optional_ref('int_forecast_observed_periods') -%}
select
    series.dataset_key,
    series.series_key,
    series.first_index,
    case when settings.aligns_series then series.series_key else 0 end as anchor_key,
    coalesce(firsts.fold_clock, {{ forecast_eval.to_seconds(forecast_eval.period_start('series.first_index', forecast_eval.fold_calendar())) }}) as starts,
    coalesce(lasts.fold_clock + 1, {{ forecast_eval.to_seconds(forecast_eval.period_start('series.last_index + 1', forecast_eval.fold_calendar())) }}) as ends
from {{ ref('forecast_eval', 'int_forecast_series') }} as series
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on series.dataset_key = settings.dataset_key
left join {{ observed }} as firsts on series.series_key = firsts.series_key and series.first_index = firsts.period_index
left join {{ observed }} as lasts on series.series_key = lasts.series_key and series.last_index = lasts.period_index
where settings.has_backtest and series.n_actuals > 0
{%- endmacro %}
