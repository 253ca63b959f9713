{#- Fails on NaN or infinity. NULL passes: it means undefined. -#}
{% test is_finite(model, column_name) %}
select {{ column_name }}
from {{ model }}
where {{ forecast_eval.is_out_of_range(column_name, {'min': none, 'max': none}) }}
{% endtest %}
