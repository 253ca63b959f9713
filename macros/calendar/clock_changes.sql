{#- A query for the periods that a clock change skips or repeats, up to 400 days past the actuals in `profile`. -#}
{% macro clock_changes(profile) -%}
{%- set local_second = forecast_eval.to_seconds(forecast_eval.to_local(forecast_eval.instant_at('utc_second'), 'timezone')) %}

with days as (
    select
        settings.dataset_key,
        settings.timezone,
        settings.period_seconds,
        days.i * 86400 as utc_second
    from {{ ref('forecast_eval', 'stg_forecast_settings') }} as settings
    inner join (
        select dataset_key, min(first_at) as first_at, max(last_value_at) as last_at from {{ profile }} group by dataset_key
    ) as extents on settings.dataset_key = extents.dataset_key
    {{ forecast_eval.join_integers(
        'days',
        forecast_eval.floor_divide(forecast_eval.to_seconds('extents.first_at'), 86400) ~ ' - 2',
        forecast_eval.floor_divide(forecast_eval.to_seconds('case when settings.is_complete_until_given then settings.complete_until else extents.last_at end'),
            86400) ~ ' + 400') }}
    where settings.has_clock_changes
),

daily_offsets as (
    select
        *,
        {{ local_second }} - utc_second as offset_before,
        lead({{ local_second }} - utc_second) over (partition by dataset_key order by utc_second) as offset_after
    from days
),

-- Clocks change on a quarter of an hour.
quarter_hours as (
    select
        daily_offsets.dataset_key,
        daily_offsets.timezone,
        daily_offsets.period_seconds,
        daily_offsets.offset_before,
        daily_offsets.offset_after,
        daily_offsets.utc_second as day_second,
        daily_offsets.utc_second + quarters.i * 900 as utc_second
    from daily_offsets
    {{ forecast_eval.join_integers('quarters', 1, 96) }}
    where daily_offsets.offset_before <> daily_offsets.offset_after
),

changes as (
    select
        dataset_key,
        period_seconds,
        offset_after < offset_before as is_repeated,
        min(utc_second) + least(offset_before, offset_after) as from_second,
        min(utc_second) + greatest(offset_before, offset_after) as until_second
    from quarter_hours
    where {{ local_second }} - utc_second = offset_after
    group by dataset_key, period_seconds, day_second, offset_before, offset_after
)

select
    changes.dataset_key,
    periods.i as period_index,
    changes.is_repeated
from changes
{{ forecast_eval.join_integers(
    'periods',
    forecast_eval.floor_divide('changes.from_second - 1', 'changes.period_seconds') ~ ' + 1',
    forecast_eval.floor_divide('changes.until_second', 'changes.period_seconds') ~ ' - 1') }}
{%- endmacro %}
