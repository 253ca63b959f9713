{#- Whether a value is NaN, infinite, or beyond `bounds` (min and max, either may be none) by more than rounding. -#}
{% macro is_out_of_range(value, bounds) %}
    {% set allowed = forecast_eval.with_rounding_margin(bounds) %}
    {% set conditions = ['abs(' ~ forecast_eval.as_double(value) ~ ') < 1.7e308'] %}
    {% do conditions.append(value ~ ' >= ' ~ allowed.min) if bounds.min is not none %}
    {% do conditions.append(value ~ ' <= ' ~ allowed.max) if bounds.max is not none %}
    {{ return('not (' ~ conditions | join(' and ') ~ ')') }}
{% endmacro %}


{#- `bounds` widened so that rounding cannot put a value that equals one of them outside it. -#}
{% macro with_rounding_margin(bounds) %}
    {{ return({
        'min': none if bounds.min is none else bounds.min - (bounds.min | abs) * 1e-9,
        'max': none if bounds.max is none else bounds.max + (bounds.max | abs) * 1e-9,
    }) }}
{% endmacro %}
