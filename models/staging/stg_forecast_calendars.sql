-- One row per dataset and frequency of the user's date table, in the form that macros/calendar/fiscal.sql describes.
{{ config(enabled=forecast_eval.uses('calendar'), materialized='ephemeral') }}

{%- set selects, in_order = joiner('union all'), 'over (partition by dataset, frequency order by day_number)' %}

with days as (
    {%- for dataset in (forecast_eval.forecast_datasets() if forecast_eval.uses('calendar') else []) if dataset.fiscal %}
    {%- set input = forecast_eval.open_input(dataset.fiscal, dict(dataset.fiscal.columns, date=dataset.fiscal.date)) %}
    {%- for frequency in dataset.fiscal.columns %}
    {{ selects() }}
    select distinct
        {{ forecast_eval.text_literal(dataset.name) }} as dataset,
        '{{ frequency }}' as frequency,
        {{ forecast_eval.floor_divide(forecast_eval.to_seconds(forecast_eval.read_time(input.columns.date)), 86400) }} as day_number,
        {{ forecast_eval.read_key(input.columns[frequency]) }} as period_name,
        {{ forecast_eval.unreadable(times=[input.columns.date]) }} as problem
    {{ input.rows }}
    {%- endfor %}
    {%- endfor %}
),

-- A period starts wherever the name changes, so `P1` may come back each year.
changes as (
    select
        *,
        coalesce(period_name <> lag(period_name) {{ in_order }}, true) as is_start,
        day_number - lag(day_number) {{ in_order }} as step,
        max(day_number) over (partition by dataset, frequency) + 1 as end_day
    from days
    where day_number is not null and period_name is not null
),

periods as (
    select
        dataset,
        frequency,
        day_number,
        coalesce(lead(day_number) {{ in_order }}, end_day) - day_number as n_days,
        lag(day_number) {{ in_order }} is null or lead(day_number) {{ in_order }} is null as is_outermost
    from changes
    where is_start
),

-- The table may start or end partway through a period.
whole_periods as (
    select *, row_number() {{ in_order }} - 1 as period_index
    from (
        select *, min(case when not is_outermost then n_days end) over (partition by dataset, frequency) as least_days from periods
    ) as measured
    where n_days >= coalesce(least_days, 0)
),

measured as (
    select
        *,
        min(day_number) over (partition by dataset, frequency) as first_day,
        avg({{ forecast_eval.as_double('n_days') }}) over (partition by dataset, frequency) as mean_days,
        {{ forecast_eval.as_text('day_number + 500000') }} as digits
    from whole_periods
),

calendars as (
    select
        dataset,
        frequency,
        {{ forecast_eval.join_sorted('digits') }} || {{ forecast_eval.as_text('max(day_number + n_days) + 500000') }} as starts,
        min(first_day) as first_day,
        min(mean_days) as mean_days,
        max(abs(day_number - first_day - period_index * mean_days) / mean_days) as drift
    from measured
    group by dataset, frequency
),

faults as (
    select
        dataset,
        frequency,
        min({{ forecast_eval.sentence('it needs one row for each day, with one {} each. See the row of {}.',
            ['frequency', 'cast(' ~ forecast_eval.from_seconds('day_number * 86400') ~ ' as date)']) }}) as problem
    from changes
    where step <> 1
    group by dataset, frequency
)

select
    given.dataset,
    given.frequency,
    calendars.starts,
    calendars.first_day,
    calendars.mean_days,
    coalesce(given.problem, faults.problem, case
        when calendars.starts is null then 'no row has both a date and a ' || given.frequency || '.'
        when calendars.drift > 0.9 then 'the periods of ' || given.frequency || ' are too uneven in length. Check that column.'
    end) as problem
from (select dataset, frequency, min(problem) as problem from days group by dataset, frequency) as given
left join calendars on given.dataset = calendars.dataset and given.frequency = calendars.frequency
left join faults on given.dataset = faults.dataset and given.frequency = faults.frequency
