{#- The user's datasets of one side (`forecast` or `ltv`) as written, not yet checked. The root project gets the demo. -#}
{% macro given_datasets(side) %}
    {% set demo = var(side ~ '_demo_datasets', {}) if project_name == 'forecast_eval' else {} %}
    {% set datasets = var(side ~ '_datasets', demo) or {} %}
    {% if datasets is not mapping %}
        {% do forecast_eval.refuse_setting(side ~ '_datasets', 'expected dataset names, each with its settings, got `' ~ datasets ~ '`.') %}
    {% endif %}
    {{ return(datasets) }}
{% endmacro %}


{#- Whether dbt Python models run. python_models/_python_models.yml repeats this, as a schema file cannot call a macro. -#}
{% macro runs_python() %}
    {{ return(var('forecast_python_models', target.type in ['duckdb', 'spark']) | string | lower == 'true') }}
{% endmacro %}


{% macro package_version() %}{{ return('0.1.0') }}{% endmacro %}
