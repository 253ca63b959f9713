{#- stop_on_problems(), after making sure that the tables before this model were built with today's settings. -#}
{% macro stop_on_forecast_problems(query, others=none) %}
    {% do forecast_eval.stop_on_changed_settings('forecast') %}
    {% do forecast_eval.stop_on_problems(
        forecast_eval.of_required('forecast', query), forecast_eval.of_required('forecast', others) if others else none) if query %}
    {{ return('') }}
{% endmacro %}


{% macro stop_on_changed_settings(side) %}
    {% set stale -%}
        select
            min(dataset) as dataset,
            'the settings have changed since the tables before this one were built. Run dbt build --select package:forecast_eval.' as problem
        from {{ ref('forecast_eval', 'stg_' ~ side ~ '_settings') }}
        where fingerprint <> '{{ forecast_eval.settings_fingerprint(side) if execute }}'
        having count(*) > 0
    {%- endset %}
    {{ return(forecast_eval.stop_on_problems(stale)) }}
{% endmacro %}
