{#- Whether a value is NaN, infinite, or beyond `bounds` (min and max, either may be none) by more than rounding. -#}
{% macro is_out_of_range(value, bounds) %}
    {% set conditions = ['abs(' ~ forecast_eval.as_double(value) ~ ') < 1.7e308'] %}
    {% do conditions.append(value ~ ' >= ' ~ (bounds.min - (bounds.min | abs) * 1e-9)) if bounds.min is not none %}
    {% do conditions.append(value ~ ' <= ' ~ (bounds.max + (bounds.max | abs) * 1e-9)) if bounds.max is not none %}
    {{ return('not (' ~ conditions | join(' and ') ~ ')') }}
{% endmacro %}
