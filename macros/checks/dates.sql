{#- `when` clauses for dates that do not fit the frequency, given a row `shape` of date_shapes() and a row `settings`.
    `is_labelled` is SQL for whether each date names a whole period. -#}
{% macro misfit_dates(is_labelled) -%}
    {%- set n_period_edges = 'case settings.period_months when 3 then shape.n_quarter_edges else shape.n_year_edges end' %}
    when settings.is_observed then null
    {#- Midnight east of Greenwich is still the day before in UTC. #}
    when
        shape.has_zone and not settings.has_timezone and {{ forecast_eval.period_length() }} >= 86400
        and shape.n_times_of_day <= 2 and shape.latest_minute >= 600 and shape.latest_minute < 1439
        and (shape.earliest_minute <> 720 or shape.latest_minute <> 720)
        then {{ forecast_eval.sentence(
            'its dates carry a time zone, and in UTC they read like {}, which may be the next midnight elsewhere. '
            ~ 'Set timezone to the zone they were written in, or to UTC if that is right.', ['shape.last_at']) }}
    {%- if forecast_eval.uses('calendar') %}
    when
        settings.period_starts is not null and {{ is_labelled }} and shape.n_month_starts = shape.n_dates
        and greatest({{ forecast_eval.second_of_period('shape.first_at') }}, {{ forecast_eval.second_of_period('shape.last_at') }}) > 0
        then {{ forecast_eval.sentence('dates from {} to {} are the first days of calendar months, which need not lie in the fiscal period meant. '
            ~ 'Give a date inside each fiscal period.', ['shape.first_at', 'shape.last_at']) }}
    when settings.period_starts is not null then null
    {%- endif %}
    when
        {{ is_labelled }} and settings.period_months > 1
        and shape.n_month_edges >= 0.8 * shape.n_dates and shape.n_month_edges - {{ n_period_edges }} >= 2
        or {{ is_labelled }} and settings.period_months > 0 and shape.n_dates >= 4 and shape.least_gap > 7 * 86400
        and shape.first_weekday = shape.last_weekday and shape.n_early_in_month > 0 and shape.n_late_in_month > 0
        and shape.n_early_in_month + shape.n_late_in_month >= 0.8 * shape.n_dates
        then {{ forecast_eval.sentence(
            'dates from {} to {} follow a fiscal calendar, not the calendar {}. Use frequency: observed, or set calendar.',
            ['shape.first_at', 'shape.last_at', 'settings.frequency']) }}
{%- endmacro %}


{#- Whether the dates of `shape` lie evenly, and at least two periods apart. -#}
{% macro is_coarser() -%}
    (
        not settings.is_observed and shape.least_gap >= 1.9 * {{ forecast_eval.period_length() }}
        and (shape.is_even or shape.n_month_edges = shape.n_dates and settings.period_months = 0)
    )
{%- endmacro %}


{% macro stray_date_problem(noun, setting) %}
    {{ return(forecast_eval.sentence(
        'the ' ~ noun ~ ' {} lies far outside all the others. Mend it, or leave it out with ' ~ setting ~ '.', ['shape.stray_at'])) }}
{% endmacro %}
