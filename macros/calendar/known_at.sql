{#- When the actual of a period index was published, or else when that period ended. `actuals` is a left-joined row of
    int_forecast_actuals and `spans` a row of int_forecast_spans. NULL for an observed period with no actual. -#}
{% macro actual_known_at(index, actuals, spans) -%}
    coalesce({{ actuals }}.known_at, case when not {{ spans }}.is_observed then {{ forecast_eval.period_start(index ~ ' + 1', spans ~ '.period') }} end)
{%- endmacro %}
