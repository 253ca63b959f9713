{#- Fails on a value outside the bounds, or outside the range of `metric` in the registry. NULL passes: it means undefined. -#}
{% test within_range(model, column_name, metric=none, min_value=none, max_value=none) %}
{%- set bounds = forecast_eval.registry([metric]).metrics[metric] if metric else {'min': min_value, 'max': max_value} %}
{%- if bounds.min is none and bounds.max is none and not metric %}
    {%- do forecast_eval.refuse_setting('within_range', 'give a metric, a min_value or a max_value.') %}
{%- endif %}
select {{ column_name }}
from {{ model }}
where {{ forecast_eval.is_out_of_range(column_name, bounds) }}
{% endtest %}
