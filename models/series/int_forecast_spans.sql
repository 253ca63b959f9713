-- One row per series: the reach and the shape of its actuals, with the calendar that turns its indexes into timestamps.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with actuals as (
    select
        series_key,
        min(period_index) as first_index,
        max(period_index) as last_index,
        count(*) as n_actuals,
        count(nullif(value, 0)) as n_nonzero,
        sum(abs(value)) as sum_size,
        sum(value * value) as sum_squared_size,
        avg(weight) as mean_weight
    from {{ ref('forecast_eval', 'int_forecast_actuals') }}
    group by series_key
),

observed as (
    select
        series_key,
        min(period_second) as first_observed_second,
        max(period_second) as last_observed_second,
        max(period_index) as last_observed_index,
        max(spacing_seconds) as spacing_seconds,
        max(case when skips_weekends then 1 else 0 end) = 1 as skips_weekends
    from {{ ref('forecast_eval', 'int_forecast_observed_periods') }}
    group by series_key
)

select
    series.series_key,
    series.dataset_key,
    settings.dataset,
    series.series_id,
    actuals.first_index,
    actuals.last_index,
    max(actuals.last_index) over (partition by series.dataset_key) as dataset_last_index,
    coalesce(actuals.n_actuals, 0) as n_actuals,
    actuals.n_nonzero,
    actuals.sum_size,
    actuals.sum_squared_size,
    actuals.mean_weight,
    settings.is_observed,
    settings.period_months,
    settings.period_seconds,
    settings.period_offset,
    observed.first_observed_second,
    observed.last_observed_second,
    observed.last_observed_index,
    observed.spacing_seconds,
    observed.skips_weekends
from {{ ref('forecast_eval', 'int_forecast_series') }} as series
inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on series.dataset_key = settings.dataset_key
left join actuals on series.series_key = actuals.series_key
left join observed on series.series_key = observed.series_key
