-- One row per series and date of an observed dataset, numbered from 1. Where a series keeps a steady spacing, an absent
-- date keeps its place.
{{ config(enabled=forecast_eval.has_dataset('observed')) }}

{%- set in_order = 'over (partition by series_key order by period_second)' %}

with dates as (
    select distinct
        series.dataset_key,
        series.series_key,
        actuals.period_index as period_second
    from {{ ref('forecast_eval', 'stg_forecast_actuals') }} as actuals
    inner join {{ ref('forecast_eval', 'int_forecast_profile') }} as series
        on actuals.dataset_key = series.dataset_key and actuals.series_id = series.series_id
    where actuals.dataset_key in ({{ forecast_eval.dataset_keys('observed') }}) and actuals.period_index is not null
),

gaps as (
    select
        *,
        {{ forecast_eval.from_seconds('period_second') }} as period,
        period_second - lag(period_second) {{ in_order }} as gap_seconds
    from dates
),

series_spacings as (
    select
        dataset_key,
        series_key,
        {{ forecast_eval.median_of('gap_seconds') }} as spacing,
        max({{ forecast_eval.weekday('period') }}) < 5 as has_no_weekend,
        min(extract(day from period)) = max(extract(day from period))
        or max(extract(day from {{ forecast_eval.from_seconds('period_second + 86400') }})) = 1 as keeps_day_of_month
    from gaps
    group by dataset_key, series_key
),

-- A series with one date borrows the mean spacing of the others, or else a day.
spacings as (
    select
        series_key,
        keeps_day_of_month,
        coalesce(spacing, avg(spacing) over (partition by dataset_key), 86400) as spacing,
        has_no_weekend and coalesce(spacing = 86400, false) as skips_weekends
    from series_spacings
),

-- Trading days, and times within a day, follow each other whatever lies between.
measured as (
    select
        gaps.*,
        spacings.spacing,
        spacings.skips_weekends,
        case when keeps_day_of_month and spacing >= 28 * 86400
            then {{ forecast_eval.floor_divide('spacing + 1314900', 2629800) }} else 0 end
            as spacing_months,
        spacing >= 86400 and not skips_weekends
        and avg(case when abs(gap_seconds - spacing) <= 0.3 * spacing then 1.0 when gap_seconds is not null then 0.0 end)
            over (partition by gaps.series_key) > 0.6 as is_steady
    from gaps
    inner join spacings on gaps.series_key = spacings.series_key
),

stepped as (
    select
        *,
        -- A spacing of days stays whole, so that the periods worked out from it are dates too.
        cast(case when spacing >= 86400 then floor(spacing / 86400 + 0.5) * 86400
            else floor(spacing + 0.5) end as bigint) as spacing_seconds,
        case when is_steady then coalesce({{ forecast_eval.floor_divide('gap_seconds + spacing / 2', 'spacing') }}, 1) else 1 end as n_steps
    from measured
),

filled as (
    select
        dataset_key,
        series_key,
        spacing,
        spacing_seconds,
        spacing_months,
        skips_weekends,
        {{ forecast_eval.observed_second('period_second', '-absent.i', 'stepped') }} as period_second
    from stepped
    {{ forecast_eval.join_integers('absent', 0, 'case when stepped.n_steps between 1 and 1000 then stepped.n_steps - 1 else 0 end') }}
),

numbered as (
    select
        filled.*,
        {{ forecast_eval.from_seconds('period_second') }} as period,
        cast(row_number() {{ in_order }} as bigint) as period_index,
        dense_rank() over (partition by filled.dataset_key order by period_second) as dataset_date_number,
        period_second - lag(period_second) {{ in_order }} as gap_seconds,
        lead(period_second) {{ in_order }} is null as is_last,
        coalesce(settings.match_seconds, {{ forecast_eval.floor_divide('spacing', 4) }}) as match_seconds,
        settings.snaps,
        settings.aligns_series
    from filled
    inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on filled.dataset_key = settings.dataset_key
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
    spacing_months,
    skips_weekends,
    match_seconds,
    -- From here on, a date is near enough to this period and nearer to it than to the one before.
    {{ forecast_eval.from_seconds('period_second - least(match_seconds, coalesce('
        ~ forecast_eval.floor_divide('gap_seconds - 1', 2) ~ ', match_seconds))') }}
        as matches_from,
    -- What a backtest counts in: time for calendar spans, otherwise the dates of the series or of the dataset.
    case when snaps then period_second when aligns_series then period_index else dataset_date_number end as fold_clock
from numbered
