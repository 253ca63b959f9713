{#- The user's datasets of one side (`forecast` or `ltv`) as written, not yet checked. The root project gets the demo. -#}
{% macro given_datasets(side) %}
    {#- dbt hides from a package the vars that stand under any other name. -#}
    {% for scope in [project_name, 'dbt_forecast_eval', 'forecast-eval', 'vars'] if scope != 'forecast_eval' and var(scope, none) is mapping %}
        {% for name in var(scope) if modules.re.fullmatch('(forecast|ltv)_datasets|forecast_(python_models|max_rows|max_periods)', name | string) %}
            {% do forecast_eval.refuse_setting('vars.' ~ scope ~ '.' ~ name, 'the package cannot read it here. Move it directly under `vars:`.') %}
        {% endfor %}
    {% endfor %}
    {% set demo = forecast_eval.demo_datasets(side) if project_name == 'forecast_eval' else {} %}
    {% set datasets = var(side ~ '_datasets', demo) or {} %}
    {% if datasets is not mapping %}
        {% do forecast_eval.refuse_setting(side ~ '_datasets', 'expected dataset names, each with its settings, got `' ~ datasets ~ '`.') %}
    {% endif %}
    {{ return(datasets) }}
{% endmacro %}


{#- The demo builds on every engine, so where Python models are off it goes without the settings that need them. -#}
{% macro demo_datasets(side) %}
    {% set demo = var(side ~ '_demo_datasets', {}) %}
    {% if forecast_eval.runs_python() %}{{ return(demo) }}{% endif %}
    {% set datasets = {} %}
    {% for name, given in demo.items() %}
        {% set settings = dict(given) %}
        {% for key in ['forecasters', 'signals', 'expectations'] %}
            {% do settings.pop(key, none) %}
        {% endfor %}
        {% do datasets.update({name: settings}) %}
    {% endfor %}
    {{ return(datasets) }}
{% endmacro %}


{#- Whether dbt Python models run. python_models/_python_models.yml repeats this, as a schema file cannot call a macro. -#}
{% macro runs_python() %}
    {% set is_on = var('forecast_python_models', target.type in ['duckdb', 'forecast_spark'] and dbt_version < '2') | string | lower == 'true' %}
    {% if is_on and target.type not in ['duckdb', 'forecast_spark', 'spark', 'databricks'] %}
        {% do forecast_eval.refuse_setting('forecast_python_models',
            'the Python models need DuckDB or Spark, and this is ' ~ target.type ~ '. Leave the var unset.') %}
    {% endif %}
    {{ return(is_on) }}
{% endmacro %}


{% macro package_version() %}{{ return('0.2.0') }}{% endmacro %}


{#- Changes with any setting of one side. As a model's config, it shows `state:modified` what a var does not. -#}
{% macro settings_fingerprint(side) %}
    {% set settings = [forecast_eval.package_version(), forecast_eval.runs_python(), forecast_eval.given_datasets(side)] %}
    {{ return(local_md5(tojson(forecast_eval.json_ready(settings), sort_keys=true))) }}
{% endmacro %}
