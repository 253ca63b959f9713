{#- |(predicted + smoothing) / (actual + smoothing) - 1|, in a form that refunds cannot break. -#}
{% macro ltv_cohort_error(actual, predicted) %}
    {{ return(forecast_eval.ratio('abs(' ~ predicted ~ ' - ' ~ actual ~ ')', 'abs(' ~ actual ~ ') + smoothing')) }}
{% endmacro %}


{#- A sum of money. Purchases and their refunds cancel in doubles only to within rounding, and a ratio over what is left
    would be enormous instead of undefined. -#}
{% macro ltv_net_amount(sum) %}{{ return('case when abs(' ~ sum ~ ') < 1e-9 then 0 else ' ~ sum ~ ' end') }}{% endmacro %}


{#- The date of a day counted from 1970-01-01. -#}
{% macro ltv_date(day) %}{{ return('cast(' ~ forecast_eval.from_seconds('(' ~ day ~ ') * 86400') ~ ' as date)') }}{% endmacro %}


{#- The first day of the month that holds `day`, or of the one so many `months_later`. -#}
{% macro ltv_month_start(day, months_later=0) %}
    {% set start = forecast_eval.snap_to_period(
        forecast_eval.from_seconds('(' ~ day ~ ') * 86400'), {'months': 1, 'seconds': 0, 'offset': 0}, months_later) %}
    {{ return(forecast_eval.ltv_day_of(forecast_eval.to_seconds(start))) }}
{% endmacro %}


{#- The Monday on or before `day`. 1970 began on a Thursday. -#}
{% macro ltv_week_start(day) %}{{ return('(7 * ' ~ forecast_eval.floor_divide(day ~ ' + 3', 7) ~ ' - 3)') }}{% endmacro %}


{#- One text for an install day and `dimensions`, which are SQL. A dimension that is NULL is not mapped, and is left out. -#}
{% macro ltv_cohort_key(day, dimensions) %}
    {% set parts = [forecast_eval.as_text(forecast_eval.ltv_date(day))] %}
    {% for dimension in dimensions %}{% do parts.append("coalesce(' / ' || replace(" ~ dimension ~ ", '/', '//'), '')") %}{% endfor %}
    {{ return(forecast_eval.bytewise('(' ~ parts | join(' || ') ~ ')')) }}
{% endmacro %}


{#- The key on which a row meets its dataset's `cost` table; NULL where there is none. -#}
{% macro ltv_cost_key(layout) -%}
    case dataset
        {%- for dataset in forecast_eval.ltv_datasets() if dataset.cost %}
        {%- set columns = ['dim_project'] %}
        {%- for name in dataset.cost.dimensions %}{% do columns.append(layout.inputs[name]) %}{% endfor %}
        when {{ forecast_eval.text_literal(dataset.name) }} then {{ forecast_eval.ltv_cohort_key('install_day', columns) }}
        {%- endfor %}
    end
{%- endmacro %}


{#- A query: one row per model, project, revenue type and horizon that has install days to judge, with the first and last. -#}
{% macro ltv_judged_spans() -%}
select
    dataset,
    model,
    dim_project,
    revenue_type,
    adds_to_all,
    horizon,
    horizon_days,
    min(install_day) as first_day,
    max(install_day) as final_day
from {{ ref('forecast_eval', 'int_ltv_days') }}
where status = 'mature' and total_rows > 0
group by dataset, model, dim_project, revenue_type, adds_to_all, horizon, horizon_days
{%- endmacro %}


{#- The last day of the install period that `day` labels. Both arguments are SQL. -#}
{% macro ltv_last_day(day, period) -%}
    case {{ period }} when 'month' then {{ forecast_eval.ltv_month_start(day, 1) }} - 1 when 'week' then {{ day }} + 6 else {{ day }} end
{%- endmacro %}
