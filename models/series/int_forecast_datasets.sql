-- One row per dataset: its settings, and what its dates show: the season of an observed one, and which periods are whole.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set profile = ref('forecast_eval', 'int_forecast_profile') %}
{%- set last_second = forecast_eval.to_seconds('last_at') %}

with extents as (
    select
        dataset_key,
        min(first_at) as first_at,
        max(last_value_at) as last_at
    from {{ profile }}
    group by dataset_key
),

-- A season is a year of weeks, months or quarters, or a week of days. Trading days have none, as holidays shift it.
spacings as (
    select
        dataset_key,
        {{ forecast_eval.median_of('spacing_seconds') }} / 86400 as spacing_days,
        count(case when skips_weekends then 1 end) > 0 as skips_weekends,
        {{ forecast_eval.ratio('max(period_second) - min(period_second)', 'max(period_index) - 1') }} / 86400 as mean_spacing_days
    from {{ forecast_eval.optional_ref('int_forecast_observed_periods') }} as periods
    group by dataset_key
),
{%- if forecast_eval.has_dataset('aggregate') %}

finer_dates as (
    select * from (
        {{ forecast_eval.actual_dates(profile) }}
    ) as dates
    where dataset_key in ({{ forecast_eval.dataset_keys('aggregate') }}) and last_value_at is not null
),

shapes as (
    {{ forecast_eval.date_shapes('finer_dates') }}
),

days as (
    select
        dataset_key,
        day_number,
        min(minute_number - 1440 * day_number) as opening,
        max(minute_number - 1440 * day_number) as closing,
        day_number - lag(day_number) over (partition by dataset_key order by day_number) as gap_days,
        lead(day_number) over (partition by dataset_key order by day_number) is null as is_last
    from (select *, {{ forecast_eval.floor_divide('minute_number', 1440) }} as day_number from finer_dates) as minutes
    group by dataset_key, day_number
),

-- The first day is partial if its rows start far later than those of other days, and the last if they stop far earlier.
hours as (
    {%- set opening, closing = '(case when gap_days is not null then opening end)', '(case when not is_last then closing end)' %}
    select
        dataset_key,
        max(gap_days) as longest_gap_days,
        count(*) >= 5 and count(*) * min(gap_days) >= 0.6 * sum(gap_days) as is_dense,
        max(case when gap_days is null then opening end) > avg{{ opening }} + 3 * stddev_samp{{ opening }} + 0.5 as starts_late,
        max(case when is_last then closing end) < avg{{ closing }} - 3 * stddev_samp{{ closing }} - 0.5 as stops_early
    from days
    group by dataset_key
),

-- Finer rows vouch for the time until the next one would be due.
covered as (
    select
        shape.dataset_key,
        case
            when settings.is_observed and not coalesce(stops_early, false) then {{ forecast_eval.day_start('last_at', 1) }}
            when stops_early then {{ forecast_eval.from_seconds(last_second ~ ' + least_gap') }}
            when least_gap > 0.8 * {{ forecast_eval.period_length() }} and least_gap >= 86400
                and (is_even or n_month_edges = n_dates) and n_dates > 2
                then {{ forecast_eval.snap_to_period('last_at', 'settings.period', 1) }}
            when n_month_starts = n_dates and n_dates > 1
                then {{ forecast_eval.months_after('last_at', forecast_eval.floor_divide('least_gap + 1314900', 2629800)) }}
            when is_even and least_gap = 604800 and n_dates > 3 then {{ forecast_eval.day_start('last_at', 7) }}
            when last_weekday = 4 and is_dense and {{ forecast_eval.weekday('last_at') }} = 4
                then {{ forecast_eval.day_start('last_at', 3) }}
            else {{ forecast_eval.day_start('last_at', 1) }}
        end as covered_until,
        case
            when settings.is_observed then false
            when {{ forecast_eval.period_length() }} < 86400
                then is_even and {{ forecast_eval.to_seconds('first_at') }}
                    - least_gap >= {{ forecast_eval.to_seconds(forecast_eval.snap_to_period('first_at', 'settings.period')) }}
            else
                starts_late and {{ forecast_eval.day_start('first_at') }} = {{ forecast_eval.snap_to_period('first_at',
                    'settings.period') }}
                or is_dense and {{ forecast_eval.to_seconds(forecast_eval.day_start('first_at')) }} - 86400 * longest_gap_days
                >= {{ forecast_eval.to_seconds(forecast_eval.snap_to_period('first_at', 'settings.period')) }}
        end as starts_partway,
        is_even and least_gap < 0.8 * {{ forecast_eval.period_length() }} as has_grid
    from shapes as shape
    inner join hours on shape.dataset_key = hours.dataset_key
    inner join {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings on shape.dataset_key = settings.dataset_key
),
{%- endif %}

bounded as (
    select
        settings.*,
        extents.first_at,
        extents.last_at,
        cast(coalesce(settings.given_season_length, case
            when spacing_days = 1 and not skips_weekends then 7
            when spacing_days = 7 then 52
            when spacing_days = 14 then 26
            when spacing_days = 28 and mean_spacing_days < 29 then 13
            when spacing_days between 28 and 32 then 12
            when spacing_days between 84 and 98 then 4
            when spacing_days between 175 and 190 then 2
        end, 1) as bigint) as season_length,
        {%- if forecast_eval.has_dataset('aggregate') %}
        case
            when settings.aggregate is null or settings.is_complete_until_given then settings.complete_until
            else least(settings.complete_until, covered.covered_until)
        end as whole_until,
        case when covered.starts_partway then 1 else 0 end as n_partial_periods,
        coalesce(covered.has_grid, false) as has_grid
        {%- else %}
        settings.complete_until as whole_until,
        0 as n_partial_periods,
        false as has_grid
        {%- endif %}
    from {{ forecast_eval.without_skipped(ref('forecast_eval', 'stg_forecast_settings'), 'forecast', ['actuals']) }} as settings
    inner join extents on settings.dataset_key = extents.dataset_key
    left join spacings on settings.dataset_key = spacings.dataset_key
    {%- if forecast_eval.has_dataset('aggregate') %}
    left join covered on settings.dataset_key = covered.dataset_key
    {%- endif %}
),

indexed as (
    select
        *,
        {{ forecast_eval.period_index('first_at', 'period') }} + n_partial_periods as first_whole_index,
        -- An observed day of finer rows is named by its midnight, and is whole only at its end.
        {{ forecast_eval.period_index('whole_until', 'period') }} - case when is_observed and aggregate is not null then 86400 else 1 end
            as last_whole_index,
        {{ forecast_eval.period_index('last_at', 'period') }} as newest_index
    from bounded
)
{%- set last_filled = 'case when is_complete_until_given then last_whole_index else least(last_whole_index, newest_index) end' %}

select
    *,
    {{ last_filled }} as last_filled_index,
    {%- if forecast_eval.uses('score_last') %}
    {%- set window_end = forecast_eval.to_seconds(forecast_eval.period_start(last_filled ~ ' + 1', 'period')) %}
    {%- set observed_end = 'greatest(' ~ forecast_eval.to_seconds(forecast_eval.observed_period_end('last_at'))
        ~ ', ' ~ last_second ~ ' + 1)' %}
    -- The first period that begins within score_last of the end of the newest.
    case
        when score_last_periods is not null then {{ forecast_eval.period_start(last_filled ~ ' + 1 - score_last_periods', 'period') }}
        when score_last_seconds is null then null
        when is_observed then {{ forecast_eval.from_seconds(forecast_eval.shift_seconds(observed_end, 'score_last', -1)) }}
        else {{ forecast_eval.snap_to_period(
            forecast_eval.from_seconds(forecast_eval.shift_seconds(window_end, 'score_last', -1) ~ ' - 1'), 'period', 1) }}
    end as score_from,
    {%- endif %}
    coalesce(given_monitor_window, greatest(season_length, 6)) as monitor_window,
    {%- for size in ['test_size', 'step', 'min_train_size'] %}
    coalesce(given_{{ size }}_seconds, season_length) as {{ size }}_seconds,
    {%- endfor %}
    given_gap_seconds as gap_seconds,
    given_max_train_size_seconds as max_train_size_seconds
from indexed
