-- One row per series: the user's columns, its span and the shape of its demand.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with shapes as (
    select
        *,
        {{ forecast_eval.ratio('n_actuals', 'n_nonzero') }} as mean_interval,
        greatest(n_nonzero * sum_squared_size / nullif(sum_size * sum_size, 0) - 1, 0) as size_cv_squared
    from {{ ref('forecast_eval', 'int_forecast_spans') }}
),

folds as (
    select
        series_key,
        count(*) as n_folds
    from {{ ref('forecast_eval', 'int_forecast_series_folds') }}
    group by series_key
)

select
    shapes.dataset,
    shapes.series_id,
    {%- for name in forecast_eval.series_column_names() %}
    series.{{ forecast_eval.output_name(name) }},
    {%- endfor %}
    {{ forecast_eval.series_period('shapes.first_index', 'shapes', 'firsts') }} as first_period,
    {{ forecast_eval.series_period('shapes.last_index', 'shapes', 'lasts') }} as last_period,
    shapes.n_actuals,
    case when settings.has_backtest then coalesce(folds.n_folds, 0) end as n_folds,
    1 - {{ forecast_eval.ratio('shapes.n_nonzero', 'shapes.n_actuals') }} as zero_share,
    shapes.mean_interval,
    case when shapes.n_nonzero > 0 then shapes.size_cv_squared end as size_cv_squared,
    case
        when shapes.mean_interval is null then null
        when shapes.mean_interval < 1.32 and shapes.size_cv_squared < 0.49 then 'smooth'
        when shapes.mean_interval < 1.32 then 'erratic'
        when shapes.size_cv_squared < 0.49 then 'intermittent'
        else 'lumpy'
    end as demand_class
from shapes
inner join {{ ref('forecast_eval', 'int_forecast_series') }} as series on shapes.series_key = series.series_key
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on shapes.dataset_key = settings.dataset_key
left join folds on shapes.series_key = folds.series_key
left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as firsts
    on shapes.series_key = firsts.series_key and shapes.first_index = firsts.period_index
left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as lasts
    on shapes.series_key = lasts.series_key and shapes.last_index = lasts.period_index
