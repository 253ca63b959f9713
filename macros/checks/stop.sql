{#- stop_on_problems(), after making sure that the tables before this model were built with today's settings. -#}
{% macro stop_on_forecast_problems(query) %}
    {% set stale -%}
        select
            min(dataset) as dataset,
            'the settings have changed since the tables before this one were built. Run dbt build --select package:forecast_eval.' as problem
        from {{ ref('forecast_eval', 'stg_forecast_settings') }}
        where fingerprint <> '{{ forecast_eval.settings_fingerprint('forecast') if execute }}'
        having count(*) > 0
    {%- endset %}
    {% do forecast_eval.stop_on_problems(stale) %}
    {% do forecast_eval.stop_on_problems(query) if query %}
    {{ return('') }}
{% endmacro %}
