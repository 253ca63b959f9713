-- One row per series: the user's columns, its span and the shape of its demand.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set columns = [] %}
{%- for name in forecast_eval.series_column_names() %}{% do columns.append(forecast_eval.output_name(name)) %}{% endfor %}

with folds as (
    select
        series_key,
        count(*) as n_folds
    from {{ forecast_eval.optional_ref('int_forecast_series_folds') }} as series_folds
    group by series_key
)

select
    series.dataset,
    series.series_id,
    {{ forecast_eval.dataset_series_id('series.dataset', 'series.series_id') }} as dataset_series_id,
    {%- for column in columns %}
    series.{{ column }},
    {%- endfor %}
    {{ forecast_eval.series_period('series.first_index', 'series', 'firsts') }} as first_period,
    {{ forecast_eval.series_period('series.last_index', 'series', 'lasts') }} as last_period,
    series.n_actuals,
    case when settings.has_backtest then coalesce(folds.n_folds, 0) end as n_folds,
    1 - {{ forecast_eval.ratio('series.n_nonzero', 'series.n_actuals') }} as zero_share,
    series.mean_interval,
    series.size_cv_squared,
    series.demand_class
from {{ ref('forecast_eval', 'int_forecast_series') }} as series
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on series.dataset_key = settings.dataset_key
left join folds on series.series_key = folds.series_key
{{ forecast_eval.join_observed('firsts', 'series.series_key', 'series.first_index') }}
{{ forecast_eval.join_observed('lasts', 'series.series_key', 'series.last_index') }}
{%- if forecast_eval.has_dataset('zeros') and forecast_eval.has_dataset('other_predictions') %}

union all

-- Predictions beside a backtest may be built from this table, so only the others can add a series that never sold.
select
    settings.dataset, unsold.series_id, {{ forecast_eval.dataset_series_id('settings.dataset', 'unsold.series_id') }},
    {%- for column in columns %}
    unsold.{{ column }},
    {%- endfor %}
    null, null, 0, null, 1, null, null, null
from ({{ forecast_eval.unsold_series(ref('forecast_eval', 'int_forecast_prediction_profile')) }}) as unsold
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on unsold.dataset_key = settings.dataset_key
{%- endif %}
