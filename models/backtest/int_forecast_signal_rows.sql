-- One row per row of the user's signals, placed on its series' calendar, with what became of it.
{{ config(enabled=forecast_eval.uses('signals'),
    post_hook="{{ forecast_eval.stop_on_forecast_problems(forecast_eval.signal_problems(this)) }}") }}
{{ forecast_eval.restage(['stg_forecast_signals'] if forecast_eval.uses('signals') else []) }}

{%- set signals = forecast_eval.signal_columns() %}
{%- set same_period = 'partition by series_key, period_index, is_usable' %}

with keyed as (
    select
        staged.*,
        series.series_key,
        series.is_observed,
        staged.period_at is null or (staged.is_dated and staged.known_at is null)
        or coalesce({{ signals | join(', ') }}, null) is null as is_missing
    from {{ ref('forecast_eval', 'stg_forecast_signals') }} as staged
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series
        on staged.dataset_key = series.dataset_key and staged.series_id = series.series_id
),
{%- if forecast_eval.has_dataset('observed') %}

dates as (
    select
        series_key,
        period_at as moment
    from keyed
    where is_observed and period_at is not null
),

matched_dates as (
    {{ forecast_eval.match_observed('dates') }}
),
{%- endif %}

placed as (
    select
        keyed.*,
        case
            {%- if forecast_eval.has_dataset('observed') %}
            when keyed.is_observed then matched_dates.period_index
            {%- endif %}
            when not keyed.is_observed then {{ forecast_eval.period_index('keyed.period_at', 'series.period') }}
        end as period_index
    from keyed
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on keyed.series_key = series.series_key
    {%- if forecast_eval.has_dataset('observed') %}
    left join matched_dates on keyed.series_key = matched_dates.series_key and keyed.period_at = matched_dates.moment
    {%- endif %}
),

timed as (
    select
        placed.*,
        not placed.is_missing and placed.period_index is not null as is_usable,
        actuals.series_key is not null as has_actual,
        placed.period_index > coalesce(series.last_index, placed.period_index - 1) as is_pending,
        placed.is_dated and actuals.series_key is not null
        and placed.known_at >= {{ forecast_eval.actual_known_at('placed.period_index', 'actuals', 'series') }} as is_late,
        repeated.dataset_key is not null as is_in_repeated_hour
    from placed
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on placed.series_key = series.series_key
    left join {{ ref('forecast_eval', 'int_forecast_actuals') }} as actuals
        on placed.series_key = actuals.series_key and placed.period_index = actuals.period_index
    left join {{ forecast_eval.optional_ref('int_forecast_clock_changes') }} as repeated
        on placed.dataset_key = repeated.dataset_key and placed.period_index = repeated.period_index and repeated.is_repeated
),

-- The last version published before the actual stands, or else the first after it.
-- Rows with different dates in one period are finer rows, not versions, whenever they were published.
versions as (
    select
        *,
        coalesce(
            max(case when not is_late then known_at end) over ({{ same_period }}), min(known_at) over ({{ same_period }})
        ) as standing_known_at,
        case when min(period_at) over ({{ same_period }}) = max(period_at) over ({{ same_period }}) then known_at end as version_at
    from timed
)

select
    dataset_key,
    input_key,
    series_key,
    case when series_key is null then series_id end as unknown_series_id,
    period_at,
    period_index,
    known_at,
    {{ signals | join(', ') }},
    case
        when is_missing then 'missing_value'
        when series_key is null then 'unknown_series'
        when period_index is null then 'no_actual'
        when known_at <> standing_known_at then 'superseded'
        when is_pending then 'pending'
        when not has_actual then 'no_actual'
        when is_late then 'late'
        else 'used'
    end as status,
    case
        when problem is not null then problem
        when not is_usable or is_in_repeated_hour then null
        {%- for name in signals %}
        when {{ name }} > min({{ name }}) over ({{ same_period }}, version_at)
            then {{ forecast_eval.sentence(
                'a signal is both {} and {} in the period of {}. Give one row per series and period: '
                ~ 'aggregate finer rows first, keep one with signals.where, or tell versions apart with signals.known_at.',
                ['min(' ~ name ~ ') over (' ~ same_period ~ ', version_at)', name, 'period_at']) }}
        {%- endfor %}
    end as problem
from versions
