{#- Metrics for the user's own queries. A row counts only if both its actual and its prediction are finite numbers. -#}

{#- Any metric of the registry, the project's own included, as an aggregate. Metrics that need more than the two columns
    take it by keyword: last_known, scale_abs, scale_squared or weight. -#}
{% macro metric_aggregate(name, actual, predicted) %}
    {% set registry = forecast_eval.registry([name]) %}
    {% set metric = registry.metrics[name] %}
    {% set columns = dict(forecast_eval.usable_columns(dict(kwargs, actual=actual, predicted=predicted)), dataset_key='cast(null as bigint)') %}
    {{ return(forecast_eval.metric_formula(
        metric,
        forecast_eval.aggregate_sum(registry.sums[metric.of], columns),
        forecast_eval.aggregate_sum(registry.sums[metric.per], columns))) }}
{% endmacro %}


{#- A query with every metric and its sums, per `group_by`. Naming the columns of a history or a weight adds the metrics
    that need them; those given only in part are NULL. -#}
{% macro score(relation, group_by=[], actual='actual', predicted='predicted', last_known=none, scale_abs=none, scale_squared=none,
    weight=none) -%}
    {%- set keys = [group_by] if group_by is string else group_by -%}
    {%- if (scale_abs is none) != (scale_squared is none) -%}
        {%- do forecast_eval.refuse_setting('score()', 'give scale_abs and scale_squared together.') -%}
    {%- endif -%}
    {%- set given = {'actual': actual, 'predicted': predicted, 'last_known': last_known or 'null', 'scale_abs': scale_abs or 'null',
        'scale_squared': scale_squared or 'null', 'weight': weight or 'null'} -%}
    {%- set registry = forecast_eval.registry(available=(['history'] if last_known or scale_abs else [])
        + (['weight'] if weight else [])) -%}
    {%- set columns = {'dataset_key': 'cast(null as bigint)'} -%}
select
    {% for key in keys %}{{ key }}, {% endfor %}{{ forecast_eval.score_columns(registry) }}
from (
    with usable_rows as (
        select
            {%- for key in keys %}
            {{ key }},
            {%- endfor %}
            {%- for name, sql in forecast_eval.usable_columns(given).items() %}
            {%- do columns.update({name: 'usable_' ~ name}) %}
            {{ sql }} as usable_{{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ relation }}
    )

    select
        {% for key in keys %}{{ key }}, {% endfor %}{{ forecast_eval.aggregate_sums(registry.sums, columns) }}
    from usable_rows
    {%- if keys %}
    group by {{ keys | join(', ') }}
    {%- endif %}
) as sums
{%- endmacro %}


{#- Each column as a double that is NULL unless it, the actual and the prediction are all finite. -#}
{% macro usable_columns(given) %}
    {% set columns = {} %}
    {% for name, sql in given.items() %}
        {% set checks = [] %}
        {% for value in [given.actual, given.predicted, sql] | unique(case_sensitive=true) %}
            {% do checks.append('abs(' ~ forecast_eval.as_double(value) ~ ') < 1.7e308') %}
        {% endfor %}
        {% do columns.update({name: 'case when ' ~ checks | join(' and ') ~ ' then '
            ~ forecast_eval.clear_of_underflow(forecast_eval.as_double(sql)) ~ ' end'}) %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro mae(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('mae', actual, predicted)) }}{% endmacro %}
{% macro rmse(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('rmse', actual, predicted)) }}{% endmacro %}
{% macro mean_error(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('mean_error', actual, predicted)) }}{% endmacro %}
{% macro wape(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('wape', actual, predicted)) }}{% endmacro %}
{% macro mape_stable(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('mape_stable', actual, predicted)) }}{% endmacro %}
{% macro smape(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('smape', actual, predicted)) }}{% endmacro %}
{% macro bias_ratio(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('bias_ratio', actual, predicted)) }}{% endmacro %}
{% macro error_std(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('error_std', actual, predicted)) }}{% endmacro %}
{% macro actual_std(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('actual_std', actual, predicted)) }}{% endmacro %}
{% macro r2(actual, predicted) %}{{ return(forecast_eval.metric_aggregate('r2', actual, predicted)) }}{% endmacro %}

{% macro r2_naive(actual, predicted, last_known) %}
    {{ return(forecast_eval.metric_aggregate('r2_naive', actual, predicted, last_known=last_known)) }}
{% endmacro %}

{% macro mase(actual, predicted, scale_abs) %}
    {{ return(forecast_eval.metric_aggregate('mase', actual, predicted, scale_abs=scale_abs)) }}
{% endmacro %}

{% macro rmsse(actual, predicted, scale_squared) %}
    {{ return(forecast_eval.metric_aggregate('rmsse', actual, predicted, scale_abs=scale_squared, scale_squared=scale_squared)) }}
{% endmacro %}
