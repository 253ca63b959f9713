-- One row per series and date of an observed dataset, numbered from 1.
{{ config(enabled=forecast_eval.has_forecasts()) }}

with dates as (
    select distinct
        series.dataset_key,
        series.series_key,
        actuals.period_index as period_second
    from {{ ref('forecast_eval', 'stg_forecast_actuals') }} as actuals
    inner join {{ ref('forecast_eval', 'int_forecast_series') }} as series
        on actuals.dataset_key = series.dataset_key and actuals.series_id = series.series_id
    where actuals.dataset_key in ({{ forecast_eval.dataset_keys('observed') }}) and actuals.period_index is not null
),

numbered as (
    select
        *,
        row_number() over (partition by series_key order by period_second) as period_index,
        dense_rank() over (partition by dataset_key order by period_second) as dataset_date_number,
        period_second - lag(period_second) over (partition by series_key order by period_second) as gap_seconds,
        period_second = max(period_second) over (partition by series_key) as is_last
    from dates
),

series_spacings as (
    select
        dataset_key,
        series_key,
        {{ forecast_eval.median_of('gap_seconds') }} as spacing,
        max({{ forecast_eval.weekday(forecast_eval.from_seconds('period_second')) }}) < 5 as has_no_weekend
    from numbered
    group by dataset_key, series_key
),

-- A series with one date borrows the mean spacing of the others, or else a day.
spacings as (
    select
        series_key,
        coalesce(spacing, avg(spacing) over (partition by dataset_key), 86400) as spacing,
        has_no_weekend and coalesce(spacing = 86400, false) as skips_weekends
    from series_spacings
),

spaced as (
    select
        numbered.*,
        {{ forecast_eval.from_seconds('numbered.period_second') }} as period,
        -- A spacing of days stays whole, so that the periods after the last one are dates too.
        cast(case when spacing >= 86400 then floor(spacing / 86400 + 0.5) * 86400
            else floor(spacing + 0.5) end as bigint) as spacing_seconds,
        spacings.skips_weekends,
        coalesce(settings.match_seconds, {{ forecast_eval.floor_divide('spacing', 4) }}) as match_seconds,
        -- What a backtest counts in: time for calendar spans, otherwise the dates of the series or of the dataset.
        case
            when settings.snaps then numbered.period_second
            when settings.aligns_series then numbered.period_index
            else numbered.dataset_date_number
        end as fold_clock
    from numbered
    inner join spacings on numbered.series_key = spacings.series_key
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on numbered.dataset_key = settings.dataset_key
)

select
    dataset_key,
    series_key,
    period_index,
    period,
    period_second,
    {{ forecast_eval.observed_period_end('period') }} as period_end,
    is_last,
    spacing_seconds,
    skips_weekends,
    match_seconds,
    -- From here on, a date is near enough to this period and nearer to it than to the one before.
    {{ forecast_eval.from_seconds('period_second - least(match_seconds, coalesce(' ~ forecast_eval.floor_divide('gap_seconds - 1', 2)
        ~ ', match_seconds))') }} as matches_from,
    fold_clock
from spaced
