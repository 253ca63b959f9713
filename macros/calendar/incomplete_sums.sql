{#- A query for the series and periods whose finer rows must not be summed, under `missing: unknown`: the dataset's rows lie
    on a grid, the series fills it in its other periods, and here it does not. A date that no series has is a holiday, and
    two that one series lacks may be its own. -#}
{% macro incomplete_sums() -%}
with finer_rows as (
    select actuals.dataset_key, actuals.series_key, actuals.period_index, actuals.period_at, count(actuals.value) > 0 as has_value
    from {{ ref('forecast_eval', 'int_forecast_actual_rows') }} as actuals
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on actuals.dataset_key = settings.dataset_key
    where actuals.dataset_key in ({{ forecast_eval.dataset_keys('sums_of_known') }}) and settings.has_grid and not actuals.is_pending
    group by actuals.dataset_key, actuals.series_key, actuals.period_index, actuals.period_at
),

grids as (
    select dataset_key, period_index, count(distinct period_at) as n_dates, min(period_at) as first_at, max(period_at) as last_at
    from finer_rows
    where has_value
    group by dataset_key, period_index
),

usual_grids as (
    select dataset_key, {{ forecast_eval.median_of('n_dates') }} as n_dates from grids group by dataset_key
),

periods as (
    select
        finer_rows.series_key,
        finer_rows.period_index,
        {{ forecast_eval.as_double('count(case when has_value then 1 end)') }} as n_values,
        count(case when not has_value and finer_rows.period_at between grids.first_at and grids.last_at then 1 end) as n_blanks,
        count(*) as n_dates,
        -- A hole that all series share is no holiday once it takes a third of the period, and four dates.
        max(case when grids.n_dates < least(usual.n_dates / 1.5, usual.n_dates - 3) then usual.n_dates else grids.n_dates end) as n_due,
        min(case when has_value then finer_rows.period_at end) > min(grids.first_at) as starts_late,
        max(case when has_value then finer_rows.period_at end) < max(grids.last_at) as stops_early
    from finer_rows
    inner join grids on finer_rows.dataset_key = grids.dataset_key and finer_rows.period_index = grids.period_index
    inner join usual_grids as usual on finer_rows.dataset_key = usual.dataset_key
    group by finer_rows.series_key, finer_rows.period_index
),

compared as (
    {%- set own = 'over (partition by series_key)' %}
    select
        *,
        sum(n_values) {{ own }} - n_values >= 0.9 * nullif(sum(n_due) {{ own }} - n_due, 0) as fills_other_periods,
        period_index = min(period_index) {{ own }} as is_first,
        period_index = max(period_index) {{ own }} as is_last
    from periods
)

select series_key, period_index
from compared
where
    fills_other_periods and (
        n_blanks > 0 or n_dates - n_values > 2 or is_first and starts_late and n_due - n_values > 2 or is_last and stops_early
        or n_values < 0.8 * n_due and n_due - n_values > 2
    )
{%- endmacro %}
