{#- Every key is a hash of a name. Tables that were built at different times may then lack each other's rows, but never
    take one dataset, series or model for another. -#}

{% macro setting_key(name) %}{{ return(('1' ~ modules.re.sub('\\D', '', local_md5(name | string))[:16]) | int) }}{% endmacro %}


{#- The key of a series or a model. -#}
{% macro name_key(dataset_key, name) %}{{ return(forecast_eval.text_hash(forecast_eval.as_text(dataset_key) ~ " || ':' || " ~ name)) }}{% endmacro %}


{#- The one column that joins a mart to forecast_series, for BI tools that join on one. -#}
{% macro dataset_series_id(dataset, series_id) %}
    {{ return("replace(" ~ dataset ~ ", '/', '//') || ' / ' || " ~ series_id) }}
{% endmacro %}
