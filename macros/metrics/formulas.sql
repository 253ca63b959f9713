{#- From sums to metrics. -#}

{#- A metric, given SQL for its two sums. -#}
{% macro metric_formula(metric, of, per) %}
    {% set shapes = {'ratio': '{}', 'root': 'sqrt({})', 'one_plus': '(1 + {})', 'one_minus': '(1 - {})'} %}
    {{ return(shapes[metric.shape].format(forecast_eval.ratio(of, per))) }}
{% endmacro %}


{#- The select list of every metric, and then every sum, from a row of sums. -#}
{% macro score_columns(registry) %}
    {% set items = ['n'] %}
    {% for name, metric in registry.metrics.items() %}
        {% do items.append(forecast_eval.metric_formula(metric, metric.of, metric.per) ~ ' as ' ~ name) %}
    {% endfor %}
    {{ return((items + registry.sums | reject('eq', 'n') | list) | join(',\n    ')) }}
{% endmacro %}


{#- The value of whichever of `metrics` the row's `metric` column names, from its sums. -#}
{% macro chosen_metric(metrics, prefix='') %}
    {% set values = {} %}
    {% for name, metric in metrics.items() %}
        {% do values.update({name: forecast_eval.metric_formula(metric, prefix ~ metric.of, prefix ~ metric.per)}) %}
    {% endfor %}
    {{ return(forecast_eval.by_metric(values)) }}
{% endmacro %}


{#- The one of `values` (metric name: SQL) that the row's `metric` column names. -#}
{% macro by_metric(values, metric='metric') -%}
    case {{ metric }}
        {%- for name, value in values.items() %}
        when '{{ name }}' then {{ value }}
        {%- endfor %}
    end
{%- endmacro %}


{#- The share of the reference's distance from perfect that the model removes. -#}
{% macro skill(error, reference_error, perfect) %}
    {{ return('1 - abs({0} - {2}) / nullif(abs({1} - {2}), 0)'.format(error, reference_error, perfect)) }}
{% endmacro %}


{#- An order in which the reference that leaves the model least skill comes first. Unlike skill, it is defined for a
    perfect reference, and rounding noise does not break ties. -#}
{% macro toughest_first(error, reference_error, perfect) %}
    {{ return('floor(0.5 + 1e11 * coalesce(abs({1} - {2}) / nullif(abs({0} - {2}) + abs({1} - {2}), 0), case when {1} is null then 2 else 0.5 end))'
        .format(error, reference_error, perfect)) }}
{% endmacro %}


{#- 1 if the model is nearer to perfect than the reference, -1 if further, 0 if they differ by no more than rounding. -#}
{% macro outcome(error, reference_error, perfect) %}
    {{ return('case when abs({0} - {2}) < abs({1} - {2}) * (1 - 1e-9) then 1 when abs({1} - {2}) < abs({0} - {2}) * (1 - 1e-9) then -1 when {0} + {1} is not null then 0 end'
        .format(error, reference_error, perfect)) }}
{% endmacro %}


{#- The same for a term of every row, where testing a text would take longer than the term. -#}
{% macro term_by_metric(terms) %}
    {{ return('(' ~ terms.values() | first ~ ')' if terms | length == 1 else forecast_eval.by_metric(terms)) }}
{% endmacro %}
