{#- When the actual of a period index was published, or else when that period ended. `actuals` is a left-joined row of
    int_forecast_actuals and `series` a row of int_forecast_series. NULL for an observed period with no actual. -#}
{% macro actual_known_at(index, actuals, series) -%}
    coalesce({{ actuals ~ '.known_at' if forecast_eval.uses('known_at') or forecast_eval.has_dataset('observed') else 'null' }}, case when not {{ series }}.is_observed
        then {{ forecast_eval.period_start(index ~ ' + 1', series ~ '.period') }} end)
{%- endmacro %}


{#- When the observed period of a timestamp ends. A date lasts its day; a time of day is over at once. -#}
{% macro observed_period_end(period) -%}
    case when {{ period }} = {{ forecast_eval.day_start(period) }} then {{ forecast_eval.day_start(period, 1) }} else {{ period }} end
{%- endmacro %}
