-- One row per fold of a dataset with no backtest: each distinct cutoff of its scored predictions.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with series_cutoffs as (
    select
        dataset_key,
        series_key,
        cutoff,
        min(period) as test_start,
        max(period) as test_end
    from {{ ref('forecast_eval', 'int_forecast_judged_predictions') }}
    where status = 'scored'
    group by dataset_key, series_key, cutoff
)

select
    series_cutoffs.dataset_key,
    cast(row_number() over (partition by series_cutoffs.dataset_key order by series_cutoffs.cutoff) as integer) as fold,
    min({{ forecast_eval.series_period('spans.first_index', 'spans', 'firsts') }}) as train_start,
    series_cutoffs.cutoff,
    min(series_cutoffs.test_start) as test_start,
    max(series_cutoffs.test_end) as test_end,
    count(*) as n_series
from series_cutoffs
inner join {{ ref('forecast_eval', 'int_forecast_spans') }} as spans on series_cutoffs.series_key = spans.series_key
left join {{ ref('forecast_eval', 'int_forecast_observed_periods') }} as firsts
    on spans.series_key = firsts.series_key and spans.first_index = firsts.period_index
group by series_cutoffs.dataset_key, series_cutoffs.cutoff
