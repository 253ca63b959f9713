-- One row per model and central interval: a level below the median with its mirror image above.
{{ config(enabled=forecast_eval.uses_quantiles()) }}

with intervals as (
    select
        low.model_key,
        {{ forecast_eval.ratio('1000000 - 2 * low.level_millionths', 1000000) }} as interval_level,
        low.actual between low.predicted and high.predicted as is_covered,
        high.predicted - low.predicted as width,
        -- The width, plus 2 / alpha times any miss, is the two pinball losses over alpha / 2.
        (low.pinball_loss + high.pinball_loss) / low.quantile_level as winkler_score,
        low.scale_abs
    from {{ ref('forecast_eval', 'int_forecast_quantiles') }} as low
    inner join {{ ref('forecast_eval', 'int_forecast_quantiles') }} as high
        on
            low.model_key = high.model_key and low.series_key = high.series_key and low.cutoff_index = high.cutoff_index
            and low.period_index = high.period_index and 1000000 - low.level_millionths = high.level_millionths
    where low.level_millionths < 500000 and high.level_millionths > 500000
)

select
    models.dataset,
    models.model,
    models.role,
    intervals.interval_level,
    count(*) as n,
    {{ forecast_eval.ratio('count(case when intervals.is_covered then 1 end)', 'count(*)') }} as coverage,
    avg(intervals.width) as width,
    avg(intervals.winkler_score) as winkler_score,
    avg({{ forecast_eval.ratio('intervals.winkler_score', 'intervals.scale_abs') }}) as msis
from intervals
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on intervals.model_key = models.model_key
group by models.dataset, models.model, models.role, intervals.interval_level
